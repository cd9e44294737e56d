package screenproof.hosted.framework;

import android.app.Application;
import android.content.ContentResolver;
import android.content.Context;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageInfo;
import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.net.ConnectivityManager;
import android.os.Build;
import android.os.Looper;
import android.os.StrictMode;
import android.provider.Settings;
import android.webkit.WebViewFactoryProvider;
import java.util.List;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowConnectivityManager;
import org.robolectric.shadows.ShadowSensor;
import org.robolectric.shadows.ShadowSensorManager;
import screenproof.hosted.runtime.Network;
import screenproof.hosted.runtime.Reflect;
import screenproof.hosted.web.WebProvider;

/** Answers of the system that the framework would get from another process. */
public final class SystemPatches {
  private SystemPatches() {}

  /** Has {@code ConnectivityManager} and its callbacks say whether the device is online. */
  @SuppressWarnings("deprecation") // Apps still ask for NetworkInfo.
  public static void showConnectivity(Context context) {
    ConnectivityManager manager = context.getSystemService(ConnectivityManager.class);
    ShadowConnectivityManager shadow = Shadow.extract(manager);
    if (Network.isOffline()) {
      shadow.setDefaultNetworkActive(false);
      shadow.setActiveNetworkInfo(null);
    } else {
      shadow.setActiveNetworkInfo(
          org.robolectric.shadows.ShadowNetworkInfo.newInstance(
              android.net.NetworkInfo.DetailedState.CONNECTED,
              ConnectivityManager.TYPE_MOBILE,
              0,
              true,
              android.net.NetworkInfo.State.CONNECTED));
      shadow.setDefaultNetworkActive(true);
    }
  }

  /** Only the rule against the network on the main thread is kept. */
  @Patch("android.os.StrictMode")
  public static final class Strict {
    private Strict() {}

    public static void initThreadDefaults(ApplicationInfo app) {
      Network.setForbiddenOnMainThread(app.targetSdkVersion >= Build.VERSION_CODES.HONEYCOMB);
    }

    public static void initVmDefaults(ApplicationInfo app) {}

    public static void setVmPolicy(StrictMode.VmPolicy policy) {}

    /** Any policy of the app's own lifts it, unless it asks for it. */
    @Patch.After
    public static void setThreadPolicy(StrictMode.ThreadPolicy policy) {
      if (Looper.getMainLooper().isCurrentThread()) {
        int mask = Reflect.get(policy, "mask");
        Network.setForbiddenOnMainThread((mask & StrictMode.PENALTY_DEATH_ON_NETWORK) != 0);
      }
    }
  }

  /** Robolectric's settings begin with nulls that no phone has. */
  @Patch("android.app.Application")
  public static final class Defaults {
    private Defaults() {}

    @Patch.After
    public static void attach(Application application, Context context) {
      ContentResolver resolver = context.getContentResolver();
      Settings.Secure.putString(resolver, Settings.Secure.ANDROID_ID, "5c7ee9b700f1d2a3");
      Settings.Secure.putString(
          resolver,
          Settings.Secure.DEFAULT_INPUT_METHOD,
          "com.android.inputmethod.latin/.LatinIME");
      Settings.Global.putString(resolver, Settings.Global.DEVICE_NAME, Build.MODEL);
      addSensors(context.getSystemService(SensorManager.class));
      if (Network.isOffline()) {
        showConnectivity(context);
      }
    }

    /** Those that apps take for granted. They never report. */
    @SuppressWarnings("deprecation") // Old apps ask for the orientation sensor.
    private static void addSensors(SensorManager manager) {
      ShadowSensorManager sensors = Shadow.extract(manager);
      for (int type :
          List.of(
              Sensor.TYPE_ACCELEROMETER,
              Sensor.TYPE_MAGNETIC_FIELD,
              Sensor.TYPE_ORIENTATION,
              Sensor.TYPE_LIGHT,
              Sensor.TYPE_PROXIMITY)) {
        if (manager.getDefaultSensor(type) == null) {
          sensors.addSensor(ShadowSensor.newInstance(type));
        }
      }
    }
  }

  @Patch("android.webkit.WebViewFactory")
  public static final class Web {
    private Web() {}

    public static WebViewFactoryProvider getProvider() {
      return WebProvider.INSTANCE;
    }

    public static PackageInfo getLoadedPackageInfo() {
      return WebProvider.packageInfo();
    }
  }
}

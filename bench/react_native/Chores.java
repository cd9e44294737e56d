package dev.screenproof.chores;

import android.app.Application;
import android.content.SharedPreferences;
import com.facebook.react.ReactActivity;
import com.facebook.react.ReactApplication;
import com.facebook.react.ReactNativeHost;
import com.facebook.react.ReactPackage;
import com.facebook.react.bridge.NativeModule;
import com.facebook.react.bridge.Promise;
import com.facebook.react.bridge.ReactApplicationContext;
import com.facebook.react.bridge.ReactContextBaseJavaModule;
import com.facebook.react.bridge.ReactMethod;
import com.facebook.react.shell.MainReactPackage;
import com.facebook.react.soloader.OpenSourceMergedSoMapping;
import com.facebook.react.uimanager.ViewManager;
import com.facebook.soloader.SoLoader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The Java of a React Native app. It uses the bridge, since the new architecture needs the NDK. */
public final class Chores extends Application implements ReactApplication, ReactPackage {
  private final ReactNativeHost host =
      new ReactNativeHost(this) {
        @Override
        public boolean getUseDeveloperSupport() {
          return false;
        }

        @Override
        protected List<ReactPackage> getPackages() {
          return Arrays.asList(new MainReactPackage(), Chores.this);
        }
      };

  public static final class Main extends ReactActivity {
    @Override
    protected String getMainComponentName() {
      return "Chores";
    }
  }

  /** Keeps the list for the script. */
  public static final class Store extends ReactContextBaseJavaModule {
    private final SharedPreferences saved;

    Store(ReactApplicationContext context) {
      super(context);
      saved = context.getSharedPreferences("chores", MODE_PRIVATE);
    }

    @Override
    public String getName() {
      return "Store";
    }

    @ReactMethod
    public void load(Promise result) {
      result.resolve(saved.getString("all", "[]"));
    }

    @ReactMethod
    public void save(String json) {
      saved.edit().putString("all", json).apply();
    }
  }

  @Override
  public void onCreate() {
    super.onCreate();
    try {
      SoLoader.init(this, OpenSourceMergedSoMapping.INSTANCE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public ReactNativeHost getReactNativeHost() {
    return host;
  }

  @Override
  public List<NativeModule> createNativeModules(ReactApplicationContext context) {
    return Collections.singletonList(new Store(context));
  }

  @Override
  @SuppressWarnings("rawtypes")
  public List<ViewManager> createViewManagers(ReactApplicationContext context) {
    return Collections.emptyList();
  }
}

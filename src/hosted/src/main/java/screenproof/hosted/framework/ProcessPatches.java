package screenproof.hosted.framework;

import android.app.ActivityThread;
import android.app.Application;
import android.app.LoadedApk;
import android.content.Context;
import android.content.res.AssetManager;
import android.content.res.Resources;
import android.os.Environment;
import android.util.Log;
import android.util.SparseArray;
import android.view.InputDevice;
import java.io.File;
import java.util.Collection;
import org.robolectric.res.android.Registries;
import screenproof.hosted.runtime.AppCalls;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.HostLimit;
import screenproof.hosted.runtime.Logcat;
import screenproof.hosted.runtime.Reflect;
import screenproof.hosted.runtime.Storage;

/** What ART, the kernel and logd give an app's process on a phone. */
public final class ProcessPatches {
  private ProcessPatches() {}

  @Patch("android.app.ApplicationLoaders")
  public static final class Loaders {
    private Loaders() {}

    public static ClassLoader getClassLoaderWithSharedLibraries(
        Object loaders,
        String zip,
        int targetSdk,
        boolean bundled,
        String libraryPath,
        String permittedPath,
        ClassLoader parent,
        String name,
        Object sharedLibraries,
        Object nativeLibraries,
        Object librariesAfterApp) {
      return AppProcess.currentLoader();
    }

    public static void addNative(Object loaders, ClassLoader loader, Collection<String> paths) {}
  }

  @Patch("android.app.LoadedApk")
  public static final class Apk {
    private Apk() {}

    public static void registerAppInfoToArt(LoadedApk apk) {}
  }

  @Patch("android.app.ActivityThread")
  public static final class MainThread {
    private MainThread() {}

    /** Also sets {@code java.io.tmpdir} on a phone; here that would move the whole JVM's. */
    public static void setupGraphicsSupport(ActivityThread thread, Context context) {}

    /** The system server has an application too, which it needs to read a bold label. */
    public static Application currentApplication() {
      ActivityThread thread = ActivityThread.currentActivityThread();
      Application application = thread == null ? null : thread.getApplication();
      if (application != null || !Framework.PARSING_MANIFEST.get()) {
        return application;
      }
      return new Application() {
        @Override
        public Resources getResources() {
          return Resources.getSystem();
        }
      };
    }

    /** Robolectric cannot list a table's configurations, so every change of size counts. */
    public static void reportSizeConfigurations(ActivityThread thread, Object activity) {}

    public static void initZipPathValidatorCallback(ActivityThread thread) {}
  }

  /** It insists that a JVM starts one process only. */
  @Patch("android.os.DdmSyncStageUpdater")
  public static final class Debugger {
    private Debugger() {}

    public static void next(Object updater, Object stage) {}
  }

  @Patch("android.net.TrafficStats")
  public static final class Traffic {
    private Traffic() {}

    public static void init(Context context) {}
  }

  @Patch("android.hardware.camera2.CameraManager")
  public static final class Cameras {
    private Cameras() {}

    public static String[] getCameraIdList(Object manager) {
      HostLimit.touch("a camera");
      return new String[0];
    }
  }

  @Patch("android.hardware.Camera")
  public static final class OldCameras {
    private OldCameras() {}

    public static int getNumberOfCameras() {
      HostLimit.touch("a camera");
      return 0;
    }

    public static android.hardware.Camera open(int id) {
      HostLimit.touch("a camera");
      throw new RuntimeException("Fail to connect to camera service");
    }
  }

  /** It leaves an empty file. */
  @Patch("android.media.MediaRecorder")
  public static final class Recorder {
    private Recorder() {}

    public static void start(Object recorder) {
      HostLimit.touch("a microphone");
    }

    public static void stop(Object recorder) {
      HostLimit.touch("a microphone");
    }
  }

  @Patch("android.os.Process")
  public static final class Pids {
    private Pids() {}

    public static void sendSignal(int pid, int signal) {
      if (signal == android.os.Process.SIGNAL_KILL && pid == android.os.Process.myPid()) {
        AppCalls.exit(0);
      }
    }
  }

  @Patch("android.os.Environment")
  public static final class Folders {
    private Folders() {}

    public static String getExternalStorageState(File path) {
      return Environment.MEDIA_MOUNTED;
    }

    public static boolean isExternalStorageRemovable(File path) {
      return false;
    }

    public static boolean isExternalStorageEmulated(File path) {
      return true;
    }

    public static boolean isExternalStorageLegacy(File path) {
      return true;
    }

    public static boolean isExternalStorageManager(File path) {
      return SpecialAccess.has(SpecialAccess.ALL_FILES);
    }
  }

  @Patch("android.os.Environment$UserEnvironment")
  public static final class SharedStorage {
    private SharedStorage() {}

    public static File[] getExternalDirs(Object environment) {
      return new File[] {Storage.resolve("/sdcard").toFile()};
    }
  }

  @Patch("android.os.storage.StorageManager")
  public static final class Volumes {
    private Volumes() {}

    public static void mkdirs(Object manager, File folder) {
      folder.mkdirs();
    }
  }

  @Patch("android.util.Log")
  public static final class Logd {
    private static final int MAX_PAYLOAD = 4068;

    private Logd() {}

    public static boolean isLoggable(String tag, int level) {
      return level >= Log.INFO;
    }

    public static int println_native(int buffer, int priority, String tag, String message) {
      if (message == null) {
        throw new NullPointerException("println needs a message");
      }
      Logcat.add("main", "??VDIWEF".charAt(Math.min(priority, Log.ASSERT)), tag, message);
      return message.length();
    }

    public static int logger_entry_max_payload_native() {
      return MAX_PAYLOAD;
    }
  }

  /** It would install a security provider for the whole JVM, once for each launch. */
  @Patch("android.security.net.config.NetworkSecurityConfigProvider")
  public static final class NetworkSecurity {
    private NetworkSecurity() {}

    public static void install(Context context) {}

    public static void handleNewApplication(Context context) {}
  }

  /** A watcher would keep every dead process alive. */
  @Patch("com.android.internal.os.BinderInternal")
  public static final class GcWatcher {
    private GcWatcher() {}

    public static void addGcWatcher(Runnable watcher) {}
  }

  /** Robolectric never frees a theme, and each holds its app's resources. */
  @Patch("android.content.res.AssetManager")
  public static final class Themes {
    private Themes() {}

    public static void releaseTheme(AssetManager assets, long theme) {
      Registries.NATIVE_THEME9_REGISTRY.unregister(theme);
      synchronized (assets) {
        Reflect.call(assets, "decRefsLocked", theme);
      }
    }

    /** Nor does it move a theme to new assets, as a change of configuration asks. */
    @Patch.After
    public static AssetManager rebaseTheme(
        AssetManager result,
        AssetManager old,
        long theme,
        AssetManager assets,
        int[] styles,
        boolean[] force,
        int count) {
      long fresh = Reflect.call(assets, "createTheme");
      for (int i = 0; i < count; i++) {
        Reflect.call(assets, "applyStyleToTheme", fresh, styles[i], force[i]);
      }
      var rebuilt = Registries.NATIVE_THEME9_REGISTRY.getNativeObject(fresh);
      releaseTheme(assets, fresh);
      Registries.NATIVE_THEME9_REGISTRY.update(theme, rebuilt);
      return result;
    }
  }

  /** The touchscreen is all that there is, and it is not listed. */
  @Patch("android.hardware.input.InputManagerGlobal")
  public static final class InputDevices {
    private InputDevices() {}

    public static void populateInputDevicesLocked(Object manager) {
      Reflect.set(manager, "mInputDevices", new SparseArray<InputDevice>());
    }

    public static boolean[] deviceHasKeys(Object manager, int device, int[] keys) {
      return new boolean[keys.length];
    }
  }
}

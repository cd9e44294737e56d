package screenproof.hosted.runtime;

import android.database.sqlite.SQLiteDatabase;
import android.os.AsyncTask;
import android.os.Looper;
import android.os.MessageQueue;
import android.view.View;
import com.android.internal.util.ArrayUtils;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadows.ShadowClipboardManager;
import org.robolectric.shadows.ShadowCloseGuard;
import org.robolectric.shadows.ShadowConnectivityManager;
import org.robolectric.shadows.ShadowStatsLog;
import org.robolectric.shadows.ShadowSystemServiceRegistry;

/**
 * Clears what the framework remembers of a process. A phone forks a fresh copy of these statics for
 * each launch; here the framework's classes stay loaded, and that is what makes a relaunch quick.
 */
public final class FrameworkState {
  /** Singletons and caches that are made again on demand, as "class#field". */
  private static final List<String> SINGLETONS =
      List.of(
          "android.app.ActivityThread#sCurrentActivityThread",
          "android.app.ContextImpl#sSharedPrefsCache",
          "android.app.ResourcesManager#sResourcesManager",
          "android.app.servertransaction.ClientTransactionListenerController#sController",
          "android.hardware.display.DisplayManagerGlobal#sInstance",
          "android.net.ConnectivityManager#sInstance",
          "android.provider.FontsContract#sContext",
          "android.view.Choreographer#mMainInstance",
          "android.view.WindowManagerGlobal#sDefaultWindowManager",
          "android.view.accessibility.AccessibilityManager#sInstance",
          "android.view.accessibility.AccessibilityNodeIdManager#sIdManager",
          "android.view.inputmethod.InputMethodManager#sInstance",
          "android.window.WindowTokenClientController#sController");

  /** Collections that hold the app's classes or objects. */
  private static final List<String> COLLECTIONS =
      List.of(
          "android.animation.PropertyValuesHolder#sGetterPropertyMap",
          "android.animation.PropertyValuesHolder#sSetterPropertyMap",
          "android.animation.PropertyValuesHolder$FloatPropertyValuesHolder#sJNISetterPropertyMap",
          "android.animation.PropertyValuesHolder$IntPropertyValuesHolder#sJNISetterPropertyMap",
          "android.app.Fragment#sClassMap",
          "android.app.LoadedApk#sApplications",
          "android.app.QueuedWork#sFinishers",
          "android.app.QueuedWork#sWork",
          "android.graphics.drawable.DrawableInflater#CONSTRUCTOR_MAP",
          "android.os.Parcel#mCreators",
          "android.os.Parcel#sPairedCreators",
          "android.os.StrictMode$InstanceTracker#sInstanceCounts",
          "android.os.SystemProperties#sChangeCallbacks",
          "android.preference.GenericInflater#sConstructorMap",
          "android.provider.DeviceConfig#sListeners",
          "android.transition.TransitionInflater#sConstructors",
          "android.transition.TransitionManager#sPendingTransitions",
          "android.view.LayoutInflater#sConstructorMap",
          "android.view.ViewRootImpl#sConfigCallbacks",
          "android.view.ViewRootImpl#sFirstDrawHandlers",
          "android.view.inputmethod.InputMethodManager#sInstanceMap");

  private static volatile long mainQueueId;

  private FrameworkState() {}

  static long mainQueueId() {
    return mainQueueId;
  }

  /** Makes the main looper, which stays for the device's life because static handlers hold it. */
  public static void prepareMainLooper() {
    Looper.prepareMainLooper();
    Reflect.<ThreadLocal<Looper>>getStatic(Looper.class, "sThreadLocal").remove();
    mainQueueId = Reflect.get(Looper.getMainLooper().getQueue(), "mPtr");
  }

  /** Gives the main looper to the calling thread. */
  static void adoptMainLooper() {
    Looper looper = Looper.getMainLooper();
    Reflect.set(looper, "mThread", Thread.currentThread());
    Reflect.set(looper, "mInLoop", false);
    looper.setMessageLogging(null);
    Reflect.<ThreadLocal<Looper>>getStatic(Looper.class, "sThreadLocal").set(looper);
  }

  static void reset(boolean threadsStopped) {
    closeDatabases(threadsStopped);
    emptyMainQueue();
    Object serial = AsyncTask.SERIAL_EXECUTOR;
    synchronized (serial) {
      Reflect.<Collection<?>>get(serial, "mTasks").clear();
      Reflect.set(serial, "mActive", null);
    }
    AsyncTask.setDefaultExecutor(AsyncTask.SERIAL_EXECUTOR);
    for (String name : SINGLETONS) {
      String[] parts = name.split("#");
      Reflect.setStatic(Reflect.type(parts[0]), parts[1], null);
    }
    for (String name : COLLECTIONS) {
      String[] parts = name.split("#");
      Reflect.call(Reflect.getStatic(Reflect.type(parts[0]), parts[1]), "clear");
    }
    // An empty array of one of the app's types holds all of its classes.
    Arrays.fill(Reflect.<Object[]>getStatic(ArrayUtils.class, "sCache"), null);
    Reflect.setStatic(View.class, "sCompatibilityDone", false);
    ShadowStatsLog.reset();
    ShadowCloseGuard.reset();
    ShadowSystemServiceRegistry.reset();
    ShadowClipboardManager.reset();
    ShadowConnectivityManager.reset();

    RuntimeEnvironment.setActivityThread(null);
    RuntimeEnvironment.application = null;
  }

  /** Drops the main thread's messages, barriers and idle handlers. */
  static void emptyMainQueue() {
    MessageQueue queue = Looper.getMainLooper().getQueue();
    synchronized (queue) {
      Reflect.call(queue, "removeAllMessagesLocked");
      Reflect.<List<?>>get(queue, "mIdleHandlers").clear();
      Reflect.set(queue, "mPendingIdleHandlers", null);
    }
  }

  /**
   * The kernel closes a dead process's files, which rolls back its open transactions. Closing a
   * connection under a running thread would crash the JVM.
   */
  private static void closeDatabases(boolean threadsStopped) {
    Map<SQLiteDatabase, Object> open = Reflect.getStatic(SQLiteDatabase.class, "sActiveDatabases");
    List<SQLiteDatabase> databases;
    synchronized (open) {
      databases = new ArrayList<>(open.keySet());
    }
    for (SQLiteDatabase database : databases) {
      Object pool = Reflect.get(database, "mConnectionPoolLocked");
      if (pool == null) {
        continue;
      }
      try {
        Reflect.call(database, "dispose", false);
        for (Object connection :
            List.copyOf(Reflect.<Map<?, ?>>get(pool, "mAcquiredConnections").keySet())) {
          if (threadsStopped) {
            Reflect.call(connection, "close");
          }
        }
      } catch (RuntimeException e) {
        Logcat.add("main", 'W', "HostedAndroid", "A database did not close: " + e);
      }
    }
  }
}

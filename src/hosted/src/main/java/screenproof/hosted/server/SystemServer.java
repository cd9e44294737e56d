package screenproof.hosted.server;

import android.app.IActivityManager;
import android.app.IActivityTaskManager;
import android.app.IAlarmManager;
import android.app.IApplicationThread;
import android.app.INotificationManager;
import android.app.job.IJobScheduler;
import android.app.servertransaction.ClientTransaction;
import android.app.servertransaction.ClientTransactionItem;
import android.content.IContentService;
import android.content.Intent;
import android.content.pm.IPackageManager;
import android.hardware.display.IDisplayManager;
import android.os.Handler;
import android.os.Parcel;
import android.os.RemoteException;
import android.permission.IPermissionManager;
import android.view.IWindowManager;
import com.android.internal.view.IInputMethodManager;
import java.security.Security;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.robolectric.shadows.ShadowServiceManager;
import screenproof.hosted.dex.AppClassLoader;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.FrameworkState;
import screenproof.hosted.runtime.Logcat;
import screenproof.hosted.runtime.Network;
import screenproof.hosted.runtime.Scheduler;
import screenproof.hosted.web.WebProvider;

/**
 * The other side of the framework's binder calls. The app runs the real {@code ActivityThread} and
 * {@code ViewRootImpl}; these services answer them as Android's system server would.
 *
 * <p>One lock guards all of their state. They never wait for the app while they hold it.
 */
public final class SystemServer {
  private static final Object LOCK = new Object();
  private static final Object STARTING = new Object();
  private static final CompletableFuture<SystemServer> STARTED = new CompletableFuture<>();

  public final Handler handler = AppProcess.startSystemThread();
  public final DisplayState display = new DisplayState();
  public final Packages packages = new Packages(this::forceStop);
  public final Task task = new Task(this);
  public final Windows windows = new Windows(this);
  public final ActivityStarter starter = new ActivityStarter(this);
  public final Broadcasts broadcasts = new Broadcasts(this);
  public final Hinge hinge = new Hinge(this);
  public final InputMethods keyboard = new InputMethods(this);
  public final Notifications notifications = new Notifications(this);
  public final OtherApps otherApps = new OtherApps(this);
  public final Surroundings surroundings = new Surroundings(this);
  final Timers timers = new Timers(handler.getLooper());
  final PendingIntents pendingIntents = new PendingIntents(this);
  final Alarms alarms = new Alarms(this);
  final Jobs jobs = new Jobs(this);
  final Services services = new Services(this);
  final ContentObservers observers = new ContentObservers();
  final DisplayService displayService = new DisplayService(this);
  final ActivityClient activityClient = new ActivityClient(this);

  /** The running process, once it has attached. */
  IApplicationThread process;

  private final List<Runnable> deathListeners = new CopyOnWriteArrayList<>();

  /** The app that the task, the alarms and the jobs belong to, also while it has no process. */
  private volatile InstalledApp lastApp;

  private final List<Step> awaitingProcess = new ArrayList<>();

  private SystemServer() {}

  public static void start() {
    FrameworkState.prepareMainLooper();
    SystemServer system = new SystemServer();
    ShadowServiceManager.addBinderService(
        "activity", IActivityManager.class, new ActivityManagerService(system));
    ShadowServiceManager.addBinderService(
        "activity_task", IActivityTaskManager.class, new ActivityTaskService(system));
    ShadowServiceManager.addBinderService(
        "package", IPackageManager.class, new PackageService(system.packages));
    ShadowServiceManager.addBinderService(
        "permissionmgr", IPermissionManager.class, new PermissionService(system.packages));
    ShadowServiceManager.addBinderService(
        "window", IWindowManager.class, new WindowService(system));
    ShadowServiceManager.addBinderService("display", IDisplayManager.class, system.displayService);
    ShadowServiceManager.addBinderService("content", IContentService.class, system.observers);
    ShadowServiceManager.addBinderService(
        "notification", INotificationManager.class, system.notifications);
    ShadowServiceManager.addBinderService("alarm", IAlarmManager.class, system.alarms);
    ShadowServiceManager.addBinderService("jobscheduler", IJobScheduler.class, system.jobs);
    ShadowServiceManager.addBinderService(
        "input_method", IInputMethodManager.class, system.keyboard);
    ShadowServiceManager.addBinderService(
        "uri_grants", android.app.IUriGrantsManager.class, new UriGrants(system));
    Scheduler.setOutside(WebProvider.INSTANCE);
    SmallServices.register(system);
    Security.addProvider(new KeystoreProvider(() -> system.runningApp().keys));
    Scheduler.start();
    STARTED.complete(system);
  }

  /** Waits for the boot to finish. */
  public static SystemServer get() {
    return STARTED.join();
  }

  /** Work that needs the lock. In-process binder interfaces declare an exception but throw none. */
  public interface Call<T> {
    T run() throws RemoteException;
  }

  /** Like {@link Call}, with no result. */
  public interface Step {
    void run() throws RemoteException;
  }

  public static <T> T query(Call<T> call) {
    synchronized (LOCK) {
      AppProcess.exitIfKilled();
      try {
        return call.run();
      } catch (RemoteException e) {
        throw e.rethrowFromSystemServer();
      }
    }
  }

  public static void change(Step step) {
    query(
        () -> {
          step.run();
          return null;
        });
  }

  /** Makes sure that this app's process is the one that runs. The caller must not hold the lock. */
  public void startProcess(InstalledApp app) {
    synchronized (STARTING) {
      if (app.name().equals(AppProcess.currentPackage())) {
        return;
      }
      if (lastApp != null && lastApp != app) {
        forceStop(lastApp.name());
      }
      lastApp = app;
      Network.setPermitted(
          app.manifest.requestedPermissions.contains(android.Manifest.permission.INTERNET));
      AppProcess.start(app.name(), new AppClassLoader(app.code), this::onProcessDied);
    }
  }

  /** Ends an app's process, and takes its task, its alarms and its notifications. */
  private void forceStop(String name) {
    if (lastApp != null && lastApp.name().equals(name)) {
      AppProcess.kill();
      onProcessDied(AppProcess.Death.STOPPED);
      lastApp = null;
    }
  }

  /** Takes a step now, or starts the app's process for it. The caller holds the lock. */
  void whenRunning(Step step) throws RemoteException {
    if (process != null) {
      step.run();
      return;
    }
    awaitingProcess.add(step);
    restartProcess();
  }

  private void restartProcess() {
    timers.post(() -> Optional.ofNullable(lastApp).ifPresent(this::startProcess));
  }

  void onProcessAttached() throws RemoteException {
    for (Step step : List.copyOf(awaitingProcess)) {
      step.run();
    }
    awaitingProcess.clear();
    if (lastApp != null && lastApp.wasReplaced) {
      lastApp.wasReplaced = false;
      broadcasts.send(new Intent(Intent.ACTION_MY_PACKAGE_REPLACED).setPackage(lastApp.name()));
    }
    task.update();
  }

  /** Has later packages let go of what a process leaves behind. */
  public void whenProcessDies(Runnable listener) {
    deathListeners.add(listener);
  }

  /** Applies a change of the display or the settings to the app. */
  public void reconfigure(Runnable edit) {
    change(
        () -> {
          edit.run();
          task.update();
          hinge.reportChange();
        });
  }

  public InstalledApp runningApp() {
    return packages.find(AppProcess.currentPackage());
  }

  /**
   * Makes calls into the app one-way, as binder does: they run in order on the system's thread,
   * outside the lock, because the app's side takes locks of its own.
   */
  <T> T oneWay(Class<T> type, T target) {
    return type.cast(
        java.lang.reflect.Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> {
              handler.post(
                  () -> {
                    try {
                      method.invoke(target, arguments);
                    } catch (ReflectiveOperationException e) {
                      Logcat.add(
                          "main",
                          'W',
                          "HostedAndroid",
                          method.getName() + " failed: " + e.getCause());
                    }
                  });
              return null;
            }));
  }

  void send(ClientTransactionItem... items) throws RemoteException {
    if (process != null) {
      ClientTransaction transaction = ClientTransaction.obtain(null);
      Arrays.stream(items).forEach(transaction::addTransactionItem);
      process.scheduleTransaction(transaction);
    }
  }

  /** An intent as the receiving side gets it: flattened, so that it shares no object. */
  static Intent copyOf(Intent intent) {
    if (intent == null) {
      return null;
    }
    Parcel parcel = Parcel.obtain();
    try {
      intent.writeToParcel(parcel, 0);
      parcel.setDataPosition(0);
      return Intent.CREATOR.createFromParcel(parcel);
    } finally {
      parcel.recycle();
    }
  }

  private void onProcessDied(AppProcess.Death death) {
    synchronized (LOCK) {
      boolean wasStopped = death == AppProcess.Death.STOPPED;
      process = null;
      task.onProcessDied(death == AppProcess.Death.RECLAIMED);
      alarms.onProcessDied(wasStopped);
      jobs.onProcessDied(wasStopped);
      notifications.onProcessDied(wasStopped);
      keyboard.clear();
      awaitingProcess.clear();
      if (wasStopped) {
        pendingIntents.clear();
      }
      if (task.isVisible()) {
        restartProcess();
      }
      windows.clear();
      services.clear();
      broadcasts.clear();
      observers.clear();
      displayService.clear();
      hinge.clear();
      handler.removeCallbacksAndMessages(null);
      deathListeners.forEach(Runnable::run);
    }
  }
}

package screenproof.hosted.runtime;

import android.app.ActivityThread;
import android.os.Handler;
import android.os.Looper;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadows.ShadowProcess;

/**
 * One life of the app's process: a class loader, a main thread that runs the framework's {@code
 * ActivityThread}, and the threads that it starts. One process runs at a time.
 */
public final class AppProcess {
  /** Why a process has ended. */
  public enum Death {
    /** By the user's or the installer's order, which also takes its task and its alarms. */
    STOPPED,
    CRASHED,
    /** By its own wish, or to free memory. Its task stays. */
    RECLAIMED
  }

  private static final Duration CALL_TIMEOUT = Duration.ofSeconds(30);

  /** Only a full collection unloads classes, and left alone the JVM makes them ever more rarely. */
  private static final int LIVES_PER_COLLECTION = 8;

  private static final AtomicInteger PIDS = new AtomicInteger(4000);
  private static final Object LIFE = new Object();
  private static volatile AppProcess current;

  private final int pid = PIDS.incrementAndGet();
  private final String packageName;
  private final ProcessLoader loader;
  private final Consumer<Death> onDeath;
  private final Thread main = new Thread(AppThreads.GROUP, this::run, "main", 16L << 20);
  private final CompletableFuture<Void> dead = new CompletableFuture<>();
  private final AtomicBoolean crashLogged = new AtomicBoolean();

  private AppProcess(String packageName, ProcessLoader loader, Consumer<Death> onDeath) {
    this.packageName = packageName;
    this.loader = loader;
    this.onDeath = onDeath;
  }

  /** Starts a process, which then attaches itself to the activity manager. None may be running. */
  public static void start(String packageName, ProcessLoader loader, Consumer<Death> onDeath) {
    synchronized (LIFE) {
      AppProcess process = new AppProcess(packageName, loader, onDeath);
      FrameworkState.emptyMainQueue();
      if (process.pid % LIVES_PER_COLLECTION == 0) {
        System.gc();
      }
      HostLimit.forget();
      current = process;
      Logcat.setPid(process.pid);
      ShadowProcess.setPid(process.pid);
      Thread.setDefaultUncaughtExceptionHandler(AppProcess::onUncaught);
      process.main.start();
    }
  }

  /** A thread for the system's own timers, whose work the scheduler waits for like the app's. */
  public static Handler startSystemThread() {
    CompletableFuture<Handler> handler = new CompletableFuture<>();
    Thread thread =
        new Thread(
            AppThreads.GROUP,
            () -> {
              Looper.prepare();
              handler.complete(new Handler(Looper.myLooper()));
              Looper.loop();
            },
            "system_server");
    thread.setDaemon(true);
    thread.start();
    return handler.join();
  }

  /** The running process's package, or null. */
  public static String currentPackage() {
    AppProcess process = current;
    return process == null ? null : process.packageName;
  }

  public static int currentPid() {
    AppProcess process = current;
    return process == null ? 0 : process.pid;
  }

  public static ProcessLoader currentLoader() {
    AppProcess process = current;
    if (process == null) {
      throw new ProcessKilled();
    }
    return process.loader;
  }

  /** Ends the running process, if there is one. The caller must not hold the system's lock. */
  public static void kill() {
    kill(Death.STOPPED);
  }

  public static void kill(Death death) {
    AppProcess process = current;
    if (process != null) {
      process.die(death);
    }
  }

  /** Ends the process as an uncaught exception does. */
  static void dieOf(Throwable thrown) {
    AppProcess process = current;
    if (process != null) {
      process.logCrash(Thread.currentThread(), thrown);
      process.die(Death.CRASHED);
    }
  }

  /** Logs the head of a tombstone, and ends the process. */
  static void dieOfSignal(String signal) {
    AppProcess process = current;
    if (process != null && !process.crashLogged.getAndSet(true)) {
      StringBuilder report =
          new StringBuilder(
              String.format(
                  Locale.ROOT,
                  "pid: %d, name: %s  >>> %s <<<%n%s",
                  process.pid,
                  Thread.currentThread().getName(),
                  process.packageName,
                  signal));
      Arrays.stream(new Throwable().getStackTrace())
          .dropWhile(frame -> frame.getClassName().startsWith("screenproof."))
          .forEach(frame -> report.append("\n\tat ").append(frame));
      Logcat.add("crash", 'F', "DEBUG", report.toString());
      process.die(Death.CRASHED);
    }
  }

  /** Ends the calling thread if its process has died, before it can touch the next one's state. */
  public static void exitIfKilled() {
    AppThreads.exitIfKilled();
  }

  /** Runs a task on the main thread. Empty if no process runs, or if it dies first. */
  public static <T> Optional<T> callOnMain(Supplier<T> task) {
    AppProcess process = current;
    if (process == null) {
      return Optional.empty();
    }
    CompletableFuture<T> result = new CompletableFuture<>();
    Handler.createAsync(Looper.getMainLooper()).post(() -> result.complete(task.get()));
    Scheduler.pass(Duration.ZERO);
    try {
      CompletableFuture.anyOf(result, process.dead).get(CALL_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      reportNotResponding();
    }
    return Optional.ofNullable(result.getNow(null));
  }

  static boolean isMainThread(Thread thread) {
    AppProcess process = current;
    return process != null && process.main == thread;
  }

  /** Whether the main thread is another than the caller, and is at work or waits for a class. */
  static boolean isMainThreadRunning() {
    AppProcess process = current;
    return process != null
        && process.main != Thread.currentThread()
        && (process.main.getState() == Thread.State.RUNNABLE
            || ProcessLoader.isLoading(process.main));
  }

  /** Whether the main thread waits on the virtual clock. */
  static boolean isMainThreadAsleep() {
    AppProcess process = current;
    return process != null && LockSupport.getBlocker(process.main) instanceof VirtualClock.Waiter;
  }

  /** Whether the main thread waits for its next message. */
  static boolean isResponsive() {
    return current == null || Loopers.isPolling(FrameworkState.mainQueueId());
  }

  static void reportNotResponding() {
    AppProcess process = current;
    if (process == null) {
      return;
    }
    String reason = "Input dispatching timed out (the main thread is not responding)";
    Logcat.add(
        "events",
        'I',
        "am_anr",
        "[0," + process.pid + "," + process.packageName + ",0," + reason + "]");
    StringBuilder report =
        new StringBuilder(
            "ANR in " + process.packageName + "\nPID: " + process.pid + "\nReason: " + reason);
    Arrays.stream(process.main.getStackTrace())
        .limit(20)
        .forEach(frame -> report.append("\n\tat ").append(frame));
    Logcat.add("main", 'E', "ActivityManager", report.toString());
    Logcat.add("crash", 'E', "HostedAndroid", report.toString());
    process.die(Death.CRASHED);
  }

  static void exitCurrent() {
    Logcat.add("main", 'I', "AndroidRuntime", "The app ended its own process");
    kill(Death.RECLAIMED);
  }

  private static void onUncaught(Thread thread, Throwable thrown) {
    AppProcess process = current;
    if (thrown instanceof ProcessKilled || AppThreads.isKilled(thread)) {
      return;
    }
    if (process == null || !AppThreads.GROUP.parentOf(thread.getThreadGroup())) {
      thrown.printStackTrace();
      return;
    }
    process.logCrash(thread, thrown);
    process.die(Death.CRASHED);
  }

  private void logCrash(Thread thread, Throwable thrown) {
    if (crashLogged.getAndSet(true)) {
      return;
    }
    StringWriter printed = new StringWriter();
    thrown.printStackTrace(new PrintWriter(printed));
    // As on a phone, a frame has no loader, no module and no twin that a shadow has added.
    String trace =
        printed
            .toString()
            .replaceAll("\tat [\\w.]+/+", "\tat ")
            .replaceAll("\tat [^\n]*\\.java\\)\n", "")
            .replaceAll("\\$\\$robo\\$\\$[\\w$]*\\$", "");
    String limit = HostLimit.behind(thrown);
    if (limit != null) {
      Logcat.add(
          "crash",
          'E',
          "HostedAndroid",
          "HOST LIMIT: "
              + limit.replace('\n', ' ')
              + "\nProcess: "
              + packageName
              + ", PID: "
              + pid
              + "\n"
              + trace);
      return;
    }
    Logcat.add(
        "crash",
        'E',
        "AndroidRuntime",
        "FATAL EXCEPTION: "
            + thread.getName()
            + "\nProcess: "
            + packageName
            + ", PID: "
            + pid
            + "\n"
            + trace);
    Logcat.add(
        "events",
        'I',
        "am_crash",
        "["
            + pid
            + ",0,"
            + packageName
            + ",0,"
            + thrown.getClass().getName()
            + ","
            + thrown.getMessage()
            + ",unknown,0,0]");
  }

  private void run() {
    try {
      FrameworkState.adoptMainLooper();
      ActivityThread thread = Reflect.create(ActivityThread.class);
      RuntimeEnvironment.setActivityThread(thread);
      RuntimeEnvironment.setApplicationSupplier(null);
      Reflect.setStatic(ActivityThread.class, "sMainThreadHandler", thread.getHandler());
      Reflect.call(thread, "attach", false, 0L);
      loop();
    } catch (Throwable thrown) {
      // As on a phone, the crash is logged before the app's own handler sees it.
      if (!(thrown instanceof ProcessKilled) && !AppThreads.isKilled(main)) {
        logCrash(main, thrown);
        try {
          main.getUncaughtExceptionHandler().uncaughtException(main, thrown);
        } finally {
          die(Death.CRASHED);
        }
      }
    }
  }

  /** Framework state outlives a process here, so a callback of an earlier one may still arrive. */
  private void loop() {
    while (true) {
      try {
        Looper.loop();
        throw new IllegalStateException("Main thread loop unexpectedly exited");
      } catch (ProcessKilled stale) {
        AppThreads.exitIfKilled();
        stale.printStackTrace();
        FrameworkState.adoptMainLooper();
      }
    }
  }

  private void die(Death death) {
    synchronized (LIFE) {
      if (current != this || dead.isDone()) {
        return;
      }
      Thread.setDefaultUncaughtExceptionHandler(AppProcess::onUncaught);
      loader.kill();
      NativeCode.end();
      Scheduler.outside.end();
      try {
        FrameworkState.reset(AppThreads.killAll());
      } finally {
        onDeath.accept(death);
        current = null;
        dead.complete(null);
      }
    }
  }
}

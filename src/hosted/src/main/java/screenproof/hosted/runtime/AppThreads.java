package screenproof.hosted.runtime;

import android.os.Looper;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** The threads of the app's process: what they are doing, and how they die with it. */
public final class AppThreads {
  /** Every thread that app code starts inherits this group. */
  static final ThreadGroup GROUP = new ThreadGroup("app");

  /** Threads that the framework keeps in static fields, which therefore outlive a process. */
  private static final Pattern FRAMEWORK_THREAD =
      Pattern.compile(
          "system_server|queued-work-looper|android\\.\\w+|ConnectivityThread|InsetsAnimations|AsyncQueryWorker"
              + "|FileObserver|fonts|ForkJoinPool\\.commonPool.*|SurfaceSyncGroupTimer|Keep-Alive-Timer");

  private static final Set<Thread> KILLED = ConcurrentHashMap.newKeySet();
  private static final Duration TIME_TO_DIE = Duration.ofSeconds(3);

  enum Activity {
    WAITING,
    COMPUTING,
    AWAITING_REPLY
  }

  private AppThreads() {}

  static boolean isKilled(Thread thread) {
    return KILLED.contains(thread);
  }

  static void exitIfKilled() {
    if (isKilled(Thread.currentThread())) {
      throw new ProcessKilled();
    }
  }

  static List<Thread> alive() {
    Thread[] threads = new Thread[GROUP.activeCount() + 8];
    List<Thread> alive =
        new ArrayList<>(Arrays.asList(threads).subList(0, GROUP.enumerate(threads)));
    alive.removeAll(KILLED);
    return alive;
  }

  /** How many threads wait for the network. */
  public static int countAwaitingReply() {
    return (int)
        alive().stream()
            .filter(
                thread ->
                    thread.getState() == Thread.State.RUNNABLE
                        && thread != Thread.currentThread()
                        && activityOfRunnable(thread) == Activity.AWAITING_REPLY)
            .count();
  }

  /** The JVM calls a thread that is blocked in a system call runnable; its stack tells more. */
  static Activity activityOfRunnable(Thread thread) {
    StackTraceElement[] stack = thread.getStackTrace();
    // Native code may wait on a thread that it has started, or under a call from Java.
    if (stack.length == 0
        ? taskOf(thread) == null && thread.getClass() == Thread.class
        : stack[0].isNativeMethod() && ProcessLoader.NAME.equals(stack[0].getClassLoaderName())) {
      return NativeCode.isAtWork() ? Activity.COMPUTING : Activity.WAITING;
    }
    if (stack.length == 0 || !stack[0].isNativeMethod()) {
      return Activity.COMPUTING;
    }
    String top = stack[0].getClassName() + "." + stack[0].getMethodName();
    if (top.matches("sun\\.nio\\.(fs\\..*poll|ch\\.(EPoll|KQueue).*|ch\\.Net\\.accept)")) {
      return Activity.WAITING;
    }
    if (top.matches("sun\\.nio\\.ch\\.(Net|Socket|Datagram).*|java\\.net\\..*")) {
      boolean accepts =
          Arrays.stream(stack).anyMatch(frame -> frame.getMethodName().equals("accept"));
      return accepts ? Activity.WAITING : Activity.AWAITING_REPLY;
    }
    return Activity.COMPUTING;
  }

  /** Real nanoseconds until a JDK timer fires on this thread; those ignore the virtual clock. */
  static long nanosToTimer(Thread thread) {
    if (poolOf(thread) instanceof ScheduledThreadPoolExecutor pool
        && pool.getQueue().peek() instanceof Delayed task) {
      return task.getDelay(TimeUnit.NANOSECONDS);
    }
    if (isTimer(thread)) {
      Object task = Reflect.call(Reflect.get(thread, "queue"), "getMin");
      if (task != null) {
        return TimeUnit.MILLISECONDS.toNanos(
            Reflect.<Long>get(task, "nextExecutionTime") - System.currentTimeMillis());
      }
    }
    return VirtualClock.NEVER;
  }

  /** Ends the process's threads. Returns whether they have all stopped running. */
  static boolean killAll() {
    KILLED.removeIf(thread -> !thread.isAlive());
    List<Thread> victims = alive();
    victims.removeIf(AppThreads::belongsToFramework);
    KILLED.addAll(victims);
    for (Thread thread : victims) {
      ThreadPoolExecutor pool = poolOf(thread);
      if (pool != null) {
        // What is still running may submit more; a dead process rejects it silently.
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        pool.shutdownNow();
      } else if (isTimer(thread)) {
        Object queue = Reflect.get(thread, "queue");
        Reflect.set(thread, "newTasksMayBeScheduled", false);
        Reflect.call(queue, "clear");
      } else if (thread.getName().equals("FileSystemWatchService") && thread.isAlive()) {
        // It sits behind a FileObserver and ignores interrupts. A user may have only so many.
        Reflect.call(taskOf(thread), "close");
      }
      thread.interrupt();
    }
    // The framework's pools may still be running the app's tasks.
    victims.addAll(alive());
    victims.remove(Thread.currentThread());
    long start = System.nanoTime();
    for (int calm = 0; calm < 3; ) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
      boolean running =
          victims.stream()
              .anyMatch(
                  thread ->
                      thread.getState() == Thread.State.RUNNABLE
                          && activityOfRunnable(thread) == Activity.COMPUTING);
      calm = running || HostThreads.anyAboutToRun(victims) ? 0 : calm + 1;
      if (System.nanoTime() - start > TIME_TO_DIE.toNanos()) {
        return false;
      }
    }
    return true;
  }

  private static boolean belongsToFramework(Thread thread) {
    ThreadPoolExecutor pool = poolOf(thread);
    return pool == null
        ? FRAMEWORK_THREAD.matcher(thread.getName()).matches()
        : pool.getThreadFactory().getClass().getClassLoader() == Looper.class.getClassLoader()
            && !pool.getThreadFactory().getClass().getName().startsWith("screenproof.");
  }

  private static boolean isTimer(Thread thread) {
    return thread.getClass().getName().equals("java.util.TimerThread");
  }

  /** The pool that a thread works for, or null. */
  private static ThreadPoolExecutor poolOf(Thread thread) {
    return poolBehind(taskOf(thread), 2);
  }

  private static Object taskOf(Thread thread) {
    return Runtime.version().feature() < 19
        ? Reflect.get(thread, "target")
        : Reflect.get(Reflect.get(thread, "holder"), "task");
  }

  /** Thread factories often wrap the pool's worker in a runnable of their own. */
  private static ThreadPoolExecutor poolBehind(Object task, int depth) {
    if (task == null) {
      return null;
    }
    if (task.getClass().getName().equals("java.util.concurrent.ThreadPoolExecutor$Worker")) {
      return Reflect.get(task, "this$0");
    }
    if (depth == 0
        || !(task instanceof Runnable)
        || !(task.getClass().getClassLoader() instanceof ProcessLoader)) {
      return null;
    }
    try {
      for (java.lang.reflect.Field field : task.getClass().getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
          ThreadPoolExecutor pool = poolBehind(field.get(task), depth - 1);
          if (pool != null) {
            return pool;
          }
        }
      }
    } catch (IllegalAccessException | LinkageError e) {
      return null;
    }
    return null;
  }
}

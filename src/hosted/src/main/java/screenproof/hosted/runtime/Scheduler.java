package screenproof.hosted.runtime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Moves {@link VirtualClock}. While a command waits for the app, time jumps from one due message to
 * the next. It passes at its real rate between commands, and while the app waits for something
 * outside the clock: its backend, or one of the JDK's timers.
 */
public final class Scheduler {
  /** The app is idle when nothing is due this soon. A text cursor blinks every 500 ms. */
  private static final long QUIET = millis(400);

  /** Some screens animate for ever. */
  private static final long LONGEST_SETTLE = millis(1200);

  /** A thread that computes or waits for the network for longer is left to it. */
  private static final long PATIENCE = millis(2000);

  /** Android's input timeout. */
  private static final long UNRESPONSIVE = millis(5000);

  /** The same in real time, generous because the JVM starts cold and shares its cores. */
  private static final long UNRESPONSIVE_REAL = millis(20_000);

  private static final long FRAME = millis(VirtualClock.FRAME_MILLIS);

  private static final ReentrantLock DRIVER = new ReentrantLock();

  /** When each thread was first seen running without a break, by {@link #workTime}. */
  private static final Map<Thread, Long> RUNNING_SINCE = new WeakHashMap<>();

  private enum State {
    IDLE,
    BUSY,
    REAL_TIME
  }

  /** What works for the app in another process, and in real time. */
  public interface Outside {
    /**
     * Waits until that has nothing to do. Returns whether it has called the app since the last
     * time.
     */
    default boolean awaitQuiet() {
      return false;
    }

    /** The app's process has died. */
    default void end() {}
  }

  static volatile Outside outside = new Outside() {};

  private Scheduler() {}

  public static void setOutside(Outside helper) {
    outside = helper;
  }

  /** Starts the thread that lets time pass between commands. */
  public static void start() {
    Thread ticker =
        new Thread(
            () -> {
              while (true) {
                LockSupport.parkNanos(FRAME);
                if (DRIVER.tryLock()) {
                  try {
                    if (state(false) != State.BUSY) {
                      VirtualClock.advanceTo(VirtualClock.after(FRAME), false);
                    }
                  } finally {
                    DRIVER.unlock();
                  }
                }
              }
            },
            "clock");
    ticker.setDaemon(true);
    ticker.start();
  }

  /** Runs the app until it is idle, and for at least as long as a person takes between actions. */
  public static void settle() {
    final int mostExchanges = 4;
    run(millis(320), LONGEST_SETTLE);
    for (int i = 0; i < mostExchanges && outside.awaitQuiet(); i++) {
      run(0, LONGEST_SETTLE);
    }
  }

  /** Runs the app for a time. With zero, it only finishes what is due. */
  public static void pass(Duration time) {
    run(time.toNanos(), time.toNanos());
  }

  /**
   * The same for any time. A long one passes in jumps, after each of which the app does what has
   * fallen due.
   */
  public static void skip(Duration time) {
    final int jumps = 60;
    if (time.compareTo(Duration.ofMinutes(1)) <= 0) {
      pass(time);
      return;
    }
    for (int i = 0; i < jumps; i++) {
      VirtualClock.advanceTo(VirtualClock.after(time.toNanos() / jumps), true);
      pass(Duration.ZERO);
    }
    settle();
  }

  private static void run(long atLeast, long atMost) {
    DRIVER.lock();
    try {
      long earliest = VirtualClock.after(atLeast);
      long latest = VirtualClock.after(atMost);
      long respondedAt = VirtualClock.now();
      long respondedAtReal = workTime();
      long idleAtReal = workTime();
      for (int spins = 0; ; spins++) {
        boolean responsive = AppProcess.isResponsive();
        long now = VirtualClock.now();
        if (responsive) {
          respondedAt = now;
          respondedAtReal = workTime();
        } else if ((now - respondedAt > UNRESPONSIVE && AppProcess.isMainThreadAsleep())
            || workTime() - respondedAtReal > UNRESPONSIVE_REAL) {
          AppProcess.reportNotResponding();
          respondedAt = now;
          respondedAtReal = workTime();
        }
        long next = VirtualClock.nextDeadline();
        State state = state(next - now > FRAME || now >= latest);
        if (state != State.BUSY) {
          idleAtReal = workTime();
        } else if (responsive && workTime() - idleAtReal > PATIENCE * 3) {
          return; // Work keeps passing from one thread to the next.
        } else {
          LockSupport.parkNanos(spins < 20 ? 30_000 : 500_000);
          continue;
        }
        spins = 0;
        next = VirtualClock.nextDeadline();
        responsive = AppProcess.isResponsive();
        if (responsive
            && (now >= latest || (state == State.IDLE && now >= earliest && next - now > QUIET))) {
          return;
        }
        // A main thread that waits for another thread may be waiting in real time.
        boolean blocked =
            !responsive && !AppProcess.isMainThreadAsleep() && next - respondedAt > UNRESPONSIVE;
        if (state == State.REAL_TIME || blocked) {
          LockSupport.parkNanos(millis(2));
          VirtualClock.advanceTo(now + millis(2), false);
        } else {
          long stop = now < earliest ? earliest : latest;
          VirtualClock.advanceTo(
              responsive ? Math.min(next, stop) : Math.min(next, now + QUIET), true);
          // The main thread was idle for the whole jump, though it may be slow to wake from it.
          respondedAt = responsive ? VirtualClock.now() : respondedAt;
        }
      }
    } finally {
      DRIVER.unlock();
    }
  }

  /** {@code thorough} adds the checks that are too slow to make before every frame. */
  private static State state(boolean thorough) {
    if (ProcessLoader.isConverting() || HeadStart.isAnyWaiting() || NativeCode.isBusy()) {
      return State.BUSY; // A thread with work to do may be parked for either.
    }
    State state = State.IDLE;
    List<Thread> handedWork = new ArrayList<>();
    for (Thread thread : AppThreads.alive()) {
      Thread.State jvmState = thread.getState();
      if (jvmState == Thread.State.RUNNABLE || jvmState == Thread.State.BLOCKED) {
        long running = workTime() - RUNNING_SINCE.computeIfAbsent(thread, unused -> workTime());
        if (AppProcess.isMainThread(thread) || running < millis(20)) {
          return State.BUSY;
        }
        AppThreads.Activity activity =
            running > PATIENCE * 5
                ? AppThreads.Activity.WAITING
                : AppThreads.activityOfRunnable(thread);
        if (activity == AppThreads.Activity.COMPUTING && running < PATIENCE) {
          return State.BUSY;
        }
        state = activity == AppThreads.Activity.WAITING ? state : State.REAL_TIME;
        continue;
      }
      RUNNING_SINCE.remove(thread);
      if (thorough && !(LockSupport.getBlocker(thread) instanceof VirtualClock.Waiter)) {
        handedWork.add(thread);
        state = AppThreads.nanosToTimer(thread) < QUIET ? State.REAL_TIME : state;
      }
    }
    if (VirtualClock.anyWaking() || HostThreads.anyAboutToRun(handedWork)) {
      return State.BUSY;
    }
    // Work can pass to a thread that the loop had already looked at.
    for (Thread thread : AppThreads.alive()) {
      if (thread.getState() == Thread.State.RUNNABLE && !RUNNING_SINCE.containsKey(thread)) {
        return State.BUSY;
      }
    }
    return state;
  }

  /** Real time, less what went into converting classes, which is no fault of the app. */
  static long workTime() {
    return System.nanoTime() - ProcessLoader.conversionNanos();
  }

  private static long millis(long millis) {
    return TimeUnit.MILLISECONDS.toNanos(millis);
  }
}

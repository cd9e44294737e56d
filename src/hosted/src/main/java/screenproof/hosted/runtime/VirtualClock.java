package screenproof.hosted.runtime;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The device's clock. It stands still while the app computes, so a slow machine never turns a tap
 * into a long press, and {@link Scheduler} moves it when every thread waits.
 */
public final class VirtualClock {
  public static final long FRAME_MILLIS = 16;
  static final long NEVER = Long.MAX_VALUE;

  /** Each reading takes this long, so that a loop that spins on the clock ends. */
  private static final long NANOS_PER_READING = 100;

  private static final AtomicLong NOW = new AtomicLong(TimeUnit.MINUTES.toNanos(10));
  private static final Set<Waiter> WAITERS = ConcurrentHashMap.newKeySet();
  private static volatile long skippedNanos;

  private VirtualClock() {}

  /** A thread's wait for a time or a signal. It counts as busy from the signal until it runs. */
  static final class Waiter {
    final Thread thread = Thread.currentThread();
    final long deadline;
    volatile boolean signalled;

    Waiter(long deadline) {
      this.deadline = deadline;
    }

    void signal() {
      signalled = true;
      LockSupport.unpark(thread);
    }

    /** Parks once, like {@link LockSupport#park}: the caller checks why it woke. */
    void park() {
      WAITERS.add(this);
      try {
        AppThreads.exitIfKilled();
        if (!signalled && now() < deadline) {
          LockSupport.park(this);
        }
      } finally {
        WAITERS.remove(this);
      }
      AppThreads.exitIfKilled();
    }
  }

  public static long nanoTime() {
    return NOW.addAndGet(NANOS_PER_READING);
  }

  public static long uptimeMillis() {
    return TimeUnit.NANOSECONDS.toMillis(nanoTime());
  }

  /** The waiting that was skipped. The time of day is the machine's plus this. */
  public static Duration skipped() {
    return Duration.ofNanos(skippedNanos);
  }

  /** Brings the time of day back to the host's. Safe only while the app has stored no time. */
  public static void forgetSkippedTime() {
    skippedNanos = 0;
    Kernel.setClockAhead(0);
  }

  /** Moves the time of day alone. */
  public static synchronized void setTimeOfDay(long millis) {
    skippedNanos += TimeUnit.MILLISECONDS.toNanos(millis - System.currentTimeMillis());
    Kernel.setClockAhead(skippedNanos);
  }

  static long now() {
    return NOW.get();
  }

  static long after(long nanos) {
    long now = now();
    return nanos >= NEVER - now ? NEVER : now + nanos;
  }

  static long nextDeadline() {
    long next = NEVER;
    for (Waiter waiter : WAITERS) {
      next = Math.min(next, waiter.deadline);
    }
    return next;
  }

  static boolean anyWaking() {
    for (Waiter waiter : WAITERS) {
      if (waiter.signalled) {
        return true;
      }
    }
    return false;
  }

  static void signal(Thread thread) {
    if (LockSupport.getBlocker(thread) instanceof Waiter waiter) {
      waiter.signalled = true;
    }
    LockSupport.unpark(thread);
  }

  /** Moves to a time and wakes whoever waits for it; {@code skipped} if no real time passed. */
  static synchronized void advanceTo(long time, boolean skipped) {
    long before = NOW.getAndAccumulate(time, Math::max);
    if (skipped && time > before) {
      skippedNanos += time - before;
      Kernel.setClockAhead(skippedNanos);
    }
    for (Waiter waiter : WAITERS) {
      if (waiter.deadline <= now()) {
        waiter.signal();
      }
    }
  }
}

package screenproof.hosted.runtime;

import android.os.Looper;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets the main thread finish its message before a task begins on another thread.
 *
 * <p>Many apps start a task from a constructor and set the fields that it reads a few lines later.
 * On a phone those lines take less time than waking a thread. Here they may first have to load and
 * convert a class, and the task would win a race that it never wins there.
 */
public final class HeadStart {
  private static final long LONGEST = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long PAUSE = TimeUnit.MICROSECONDS.toNanos(200);
  private static final AtomicInteger WAITING = new AtomicInteger();
  private static final AtomicInteger MESSAGES = new AtomicInteger();

  /** The last message that took too long to wait for. */
  private static volatile int abandoned = -1;

  private static volatile long firstFrameAt;

  private HeadStart() {}

  /** Each {@code Runnable} of the app calls this first. */
  public static void give() {
    awaitMessage();
    long until = firstFrameAt;
    if (VirtualClock.now() < until
        && !AppProcess.isMainThread(Thread.currentThread())
        && Looper.myLooper() == null) {
      new VirtualClock.Waiter(until).park();
      LockSupport.unpark(Thread.currentThread());
    }
  }

  /** A phone draws a new window before any query of its content returns. */
  public static void onNewWindow() {
    firstFrameAt = VirtualClock.after(TimeUnit.MILLISECONDS.toNanos(2 * VirtualClock.FRAME_MILLIS));
  }

  private static void awaitMessage() {
    int message = MESSAGES.get();
    if (message == abandoned || !AppProcess.isMainThreadRunning()) {
      return;
    }
    WAITING.incrementAndGet();
    try {
      long start = Scheduler.workTime();
      while (MESSAGES.get() == message
          && AppProcess.isMainThreadRunning()
          && !Thread.currentThread().isInterrupted()) {
        if (Scheduler.workTime() - start > LONGEST) {
          abandoned = message;
          return;
        }
        LockSupport.parkNanos(PAUSE);
      }
    } finally {
      WAITING.decrementAndGet();
      // A pause may have used up a permit that was meant for the task. Extra ones are allowed.
      LockSupport.unpark(Thread.currentThread());
    }
  }

  static void onMainThreadPoll() {
    MESSAGES.incrementAndGet();
  }

  static boolean isAnyWaiting() {
    return WAITING.get() > 0;
  }
}

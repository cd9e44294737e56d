package screenproof.hosted.server;

import android.os.Handler;
import android.os.Looper;
import java.util.concurrent.TimeUnit;

/** The system's own timers, on the virtual clock. They outlive the app's process. */
final class Timers {
  /** Longer than any test, and short enough not to overflow. */
  private static final long LONGEST_MILLIS = TimeUnit.DAYS.toMillis(365 * 50);

  private final Handler handler;

  Timers(Looper looper) {
    handler = new Handler(looper);
  }

  /** The step runs with the system's lock. Returns what cancels it. */
  Runnable after(long millis, SystemServer.Step step) {
    Runnable timer = () -> SystemServer.change(step);
    handler.postDelayed(timer, Math.min(millis, LONGEST_MILLIS));
    return timer;
  }

  /** Takes null too. */
  void cancel(Runnable timer) {
    if (timer != null) {
      handler.removeCallbacks(timer);
    }
  }

  /** Runs a task without the lock. */
  void post(Runnable task) {
    handler.post(task);
  }
}

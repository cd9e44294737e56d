package screenproof.hosted.framework;

import android.os.Handler;
import android.os.Looper;
import android.os.MessageQueue;
import android.view.DisplayEventReceiver;
import java.util.concurrent.TimeUnit;
import screenproof.hosted.runtime.AppCalls;
import screenproof.hosted.runtime.Loopers;
import screenproof.hosted.runtime.Reflect;
import screenproof.hosted.runtime.VirtualClock;

/** Runs the framework's loopers, clocks and frames on {@link VirtualClock}. */
public final class LooperPatches {
  private LooperPatches() {}

  @Patch("android.os.MessageQueue")
  public static final class Queue {
    private Queue() {}

    public static long nativeInit() {
      return Loopers.create();
    }

    public static void nativeDestroy(long id) {
      Loopers.destroy(id);
    }

    public static void nativePollOnce(MessageQueue queue, long id, int timeoutMillis) {
      Loopers.poll(id, timeoutMillis);
    }

    public static void nativeWake(long id) {
      Loopers.wake(id);
    }

    public static boolean nativeIsPolling(long id) {
      return Loopers.isPolling(id);
    }

    public static void nativeSetFileDescriptorEvents(long id, int descriptor, int events) {}
  }

  @Patch("android.os.SystemClock")
  public static final class Time {
    private Time() {}

    public static long uptimeMillis() {
      return VirtualClock.uptimeMillis();
    }

    public static long uptimeNanos() {
      return VirtualClock.nanoTime();
    }

    public static long elapsedRealtime() {
      return VirtualClock.uptimeMillis();
    }

    public static long elapsedRealtimeNanos() {
      return VirtualClock.nanoTime();
    }

    public static long currentThreadTimeMillis() {
      return VirtualClock.uptimeMillis();
    }

    public static long currentThreadTimeMicro() {
      return VirtualClock.nanoTime() / 1000;
    }

    public static long currentTimeMicro() {
      return System.currentTimeMillis() * 1000;
    }

    public static void sleep(long millis) {
      try {
        AppCalls.sleep(millis);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Patch("android.view.DisplayEventReceiver")
  public static final class Vsync {
    /**
     * An animation goes by the clock, so after its first frames it loses nothing by a few long
     * ones.
     */
    private static final int SHORT_FRAMES = 3;

    private static final int FRAMES_IN_A_LONG_ONE = 4;

    private static long lastFrameAt;
    private static int framesInARow;

    private Vsync() {}

    public static void scheduleVsync(DisplayEventReceiver receiver) {
      long now = VirtualClock.uptimeMillis();
      framesInARow = now - lastFrameAt < VirtualClock.FRAME_MILLIS ? framesInARow + 1 : 0;
      long interval =
          VirtualClock.FRAME_MILLIS * (framesInARow < SHORT_FRAMES ? 1 : FRAMES_IN_A_LONG_ONE);
      lastFrameAt = (now / interval + 1) * interval;
      Handler.createAsync(Looper.myLooper())
          .postAtTime(
              () -> {
                DisplayEventReceiver.VsyncEventData data =
                    Reflect.create(DisplayEventReceiver.VsyncEventData.class);
                data.frameInterval = TimeUnit.MILLISECONDS.toNanos(interval);
                receiver.onVsync(VirtualClock.nanoTime(), 0, 0, data);
              },
              lastFrameAt);
    }

    public static DisplayEventReceiver.VsyncEventData getLatestVsyncEventData(
        DisplayEventReceiver receiver) {
      return null;
    }
  }
}

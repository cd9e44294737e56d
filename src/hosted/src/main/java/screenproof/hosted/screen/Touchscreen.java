package screenproof.hosted.screen;

import android.graphics.Rect;
import android.os.RemoteException;
import android.os.SystemClock;
import android.view.InputDevice;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.WindowInsets;
import android.view.WindowManager.LayoutParams;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.Scheduler;
import screenproof.hosted.runtime.VirtualClock;
import screenproof.hosted.server.DisplayState;
import screenproof.hosted.server.Layer;
import screenproof.hosted.server.SystemScreen;
import screenproof.hosted.server.SystemServer;
import screenproof.hosted.server.Task;

/** Delivers one finger's gestures to whatever lies under it, as the input dispatcher does. */
public final class Touchscreen {
  private final SystemServer system;

  /** Takes the rest of the gesture that is under way. */
  private Receiver receiver = (action, x, y) -> {};

  private interface Receiver {
    void take(int action, int x, int y) throws RemoteException;
  }

  public Touchscreen(SystemServer system) {
    this.system = system;
  }

  /** Takes a {@code MotionEvent} action, and returns once the app has handled it. */
  public void touch(int action, int x, int y) {
    SystemServer.change(
        () -> {
          if (action == MotionEvent.ACTION_DOWN) {
            receiver = receiverAt(x, y);
          }
          receiver.take(action, x, y);
          if (action == MotionEvent.ACTION_UP || action == MotionEvent.ACTION_CANCEL) {
            receiver = (unused, unusedX, unusedY) -> {};
          }
        });
    Scheduler.pass(Duration.ZERO);
  }

  /** Moves in a line and lifts while moving. A tap or a long press is a line of no length. */
  public void swipe(int fromX, int fromY, int toX, int toY, long millis) {
    touch(MotionEvent.ACTION_DOWN, fromX, fromY);
    long steps =
        fromX == toX && fromY == toY
            ? 1
            : Math.max(2, Math.min(20, millis / VirtualClock.FRAME_MILLIS));
    for (int step = 1; step <= steps; step++) {
      Scheduler.pass(Duration.ofMillis(millis / steps));
      if (steps > 1) {
        touch(
            MotionEvent.ACTION_MOVE,
            (int) (fromX + (toX - fromX) * step / steps),
            (int) (fromY + (toY - fromY) * step / steps));
      }
    }
    touch(MotionEvent.ACTION_UP, toX, toY);
  }

  private Receiver receiverAt(int x, int y) {
    DisplayState display = system.display;
    int bars = system.windows.visibleBars();
    if ((bars & WindowInsets.Type.navigationBars()) != 0
        && display.navigationBar().contains(x, y)) {
      int third =
          display.hasBarAtSide()
              ? 2 - y * 3 / display.bounds().height()
              : x * 3 / display.bounds().width();
      return onLift(
          (upX, upY) ->
              Keyboard.press(
                  system,
                  third == 0
                      ? KeyEvent.KEYCODE_BACK
                      : third == 1 ? KeyEvent.KEYCODE_HOME : KeyEvent.KEYCODE_APP_SWITCH));
    }
    if (display.isSplit() && dividerHandle(display).contains(x, y)) {
      return onLift((upX, upY) -> dropDivider(display.splitsSideBySide() ? upX : upY));
    }
    if (!display.keyboard().contains(x, y)
        && ((bars & WindowInsets.Type.statusBars()) == 0 || !display.statusBar().contains(x, y))) {
      List<Layer> layers = system.windows.layers();
      Collections.reverse(layers);
      for (Layer layer : layers) {
        if (layer.has(LayoutParams.FLAG_NOT_TOUCHABLE)
            || layer.isToast()
            || !layer.task().contains(x, y)) {
          continue;
        }
        Receiver window = receiverOf(layer);
        if (layer.frame().contains(x, y)
            || !layer.has(LayoutParams.FLAG_NOT_FOCUSABLE | LayoutParams.FLAG_NOT_TOUCH_MODAL)) {
          return window;
        }
        if (layer.has(LayoutParams.FLAG_WATCH_OUTSIDE_TOUCH)) {
          SystemServer.change(() -> window.take(MotionEvent.ACTION_OUTSIDE, x, y));
        }
      }
    }
    return (action, unusedX, unusedY) -> {};
  }

  /** The part of the display that drags the divider. */
  public static Rect dividerHandle(DisplayState display) {
    Rect handle = display.divider();
    int reach = display.pixels(48);
    handle.inset(
        display.splitsSideBySide() ? 0 : handle.width() / 2 - reach,
        display.splitsSideBySide() ? handle.height() / 2 - reach : 0);
    return handle;
  }

  private Receiver receiverOf(Layer layer) {
    if (layer.screen() != null) {
      return onLift(
          (x, y) -> {
            for (SystemScreen.Part part : layer.screen().parts(layer.frame(), system.display)) {
              if (part.accepts() != null && part.bounds().contains(x, y)) {
                system.task.closeSystemScreen(part.accepts());
              }
            }
          });
    }
    long downTime = SystemClock.uptimeMillis();
    int pid = AppProcess.currentPid();
    return (action, x, y) -> {
      MotionEvent.PointerProperties finger = new MotionEvent.PointerProperties();
      finger.id = 0;
      finger.toolType = MotionEvent.TOOL_TYPE_FINGER;
      MotionEvent.PointerCoords point = new MotionEvent.PointerCoords();
      point.x = x;
      point.y = y;
      point.pressure = point.size = 1;
      MotionEvent event =
          MotionEvent.obtain(
              downTime,
              SystemClock.uptimeMillis(),
              action,
              1,
              new MotionEvent.PointerProperties[] {finger},
              new MotionEvent.PointerCoords[] {point},
              0,
              0,
              1,
              1,
              0,
              0,
              InputDevice.SOURCE_TOUCHSCREEN,
              0);
      event.offsetLocation(-layer.frame().left, -layer.frame().top);
      if (pid == AppProcess.currentPid()) {
        layer.root().dispatchInputEvent(event);
      }
    };
  }

  /** Snaps to the nearest stop; nearer to an edge, the pane on that side closes. */
  private void dropDivider(int position) throws RemoteException {
    DisplayState display = system.display;
    int[] stops = display.dividerStops();
    int end = display.splitsSideBySide() ? display.bounds().right : display.bounds().bottom;
    if (position < stops[0] / 2 || position > (stops[2] + end) / 2) {
      int closed = position < stops[0] ? 0 : 1;
      system.task.show(closed == display.pane ? Task.Front.SETTINGS : Task.Front.APP);
      return;
    }
    display.dividerStop =
        IntStream.range(0, stops.length)
            .boxed()
            .min(Comparator.comparingInt(stop -> Math.abs(stops[stop] - position)))
            .orElseThrow();
    system.task.update();
  }

  private interface Lift {
    void at(int x, int y) throws RemoteException;
  }

  private static Receiver onLift(Lift lift) {
    return (action, x, y) -> {
      if (action == MotionEvent.ACTION_UP) {
        lift.at(x, y);
      }
    };
  }
}

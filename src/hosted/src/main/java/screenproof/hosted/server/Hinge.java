package screenproof.hosted.server;

import android.app.Activity;
import android.graphics.Rect;
import android.os.Handler;
import android.os.Looper;
import androidx.window.extensions.layout.FoldingFeature;
import androidx.window.extensions.layout.WindowLayoutComponent;
import androidx.window.extensions.layout.WindowLayoutInfo;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import screenproof.hosted.runtime.Logcat;

/** Tells Jetpack WindowManager where the display folds, and whether it is half open. */
public final class Hinge implements WindowLayoutComponent {
  private final SystemServer system;

  /** What each listener was last told. */
  private final Map<Consumer<WindowLayoutInfo>, WindowLayoutInfo> told = new ConcurrentHashMap<>();

  Hinge(SystemServer system) {
    this.system = system;
  }

  @Override
  public void addWindowLayoutInfoListener(Activity activity, Consumer<WindowLayoutInfo> listener) {
    Logcat.add("main", 'I', "HostedAndroid", "The app follows the hinge");
    tell(listener, SystemServer.query(this::layout));
  }

  @Override
  public void removeWindowLayoutInfoListener(Consumer<WindowLayoutInfo> listener) {
    told.remove(listener);
  }

  /** Jetpack drops a fold that does not span the window, so this follows the new configuration. */
  void reportChange() {
    Runnable report =
        () -> {
          WindowLayoutInfo layout = SystemServer.query(this::layout);
          told.keySet().forEach(listener -> tell(listener, layout));
        };
    if (!told.isEmpty()) {
      system.handler.post(() -> new Handler(Looper.getMainLooper()).post(report));
    }
  }

  void clear() {
    told.clear();
  }

  private void tell(Consumer<WindowLayoutInfo> listener, WindowLayoutInfo layout) {
    if (!layout.equals(told.put(listener, layout))) {
      listener.accept(layout);
    }
  }

  private WindowLayoutInfo layout() {
    DisplayState display = system.display;
    Rect window = display.appBounds();
    int x = display.bounds().centerX() - window.left;
    int y = display.bounds().centerY() - window.top;
    boolean upright = display.rotation() % 2 == 0;
    boolean crosses = upright ? x > 0 && x < window.width() : y > 0 && y < window.height();
    if (display.fold == DisplayState.Fold.CLOSED || !crosses) {
      return new WindowLayoutInfo(List.of());
    }
    return new WindowLayoutInfo(
        List.of(
            new FoldingFeature(
                upright ? new Rect(x, 0, x, window.height()) : new Rect(0, y, window.width(), y),
                FoldingFeature.TYPE_FOLD,
                display.fold == DisplayState.Fold.OPENED
                    ? FoldingFeature.STATE_FLAT
                    : FoldingFeature.STATE_HALF_OPENED)));
  }
}

package androidx.window.extensions.layout;

import android.app.Activity;
import java.util.function.Consumer;

/** Tells a listener the features in an activity's window, at once and at every change. */
public interface WindowLayoutComponent {
  void addWindowLayoutInfoListener(Activity activity, Consumer<WindowLayoutInfo> listener);

  void removeWindowLayoutInfoListener(Consumer<WindowLayoutInfo> listener);
}

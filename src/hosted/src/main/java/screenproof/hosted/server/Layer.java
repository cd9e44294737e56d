package screenproof.hosted.server;

import android.content.res.CompatibilityInfo;
import android.graphics.Rect;
import android.view.ViewRootImpl;
import android.view.WindowManager;
import screenproof.hosted.runtime.Reflect;

/**
 * Something on the display: one of the app's windows, or a system screen. Exactly one of {@code
 * root} and {@code screen} is set.
 *
 * @param task the bounds of its task, which clip it
 */
public record Layer(
    String packageName,
    String title,
    Rect frame,
    Rect task,
    WindowManager.LayoutParams attributes,
    ViewRootImpl root,
    SystemScreen screen,
    boolean focused) {

  public boolean has(int flag) {
    return (attributes.flags & flag) != 0;
  }

  /** How much Android enlarges an app that knows no densities. */
  public float scale() {
    CompatibilityInfo.Translator translator =
        root == null ? null : Reflect.get(root, "mTranslator");
    return translator == null ? 1 : translator.applicationScale;
  }

  public boolean isToast() {
    return attributes.type == WindowManager.LayoutParams.TYPE_TOAST;
  }
}

package androidx.window.extensions.layout;

import android.graphics.Rect;

/** Something physical on the display. */
public interface DisplayFeature {
  /** In the window's coordinates. */
  Rect getBounds();
}

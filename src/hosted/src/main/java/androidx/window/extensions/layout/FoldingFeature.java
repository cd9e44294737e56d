package androidx.window.extensions.layout;

import android.graphics.Rect;

/** The line along which the display folds. */
public record FoldingFeature(Rect getBounds, int getType, int getState) implements DisplayFeature {
  public static final int TYPE_FOLD = 1;
  public static final int STATE_FLAT = 1;
  public static final int STATE_HALF_OPENED = 2;
}

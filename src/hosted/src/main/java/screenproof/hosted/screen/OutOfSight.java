package screenproof.hosted.screen;

import android.graphics.Rect;
import android.view.View;
import android.view.ViewGroup;
import android.view.accessibility.AccessibilityNodeInfo;
import android.widget.TextView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Finds the Views that an app means to show, and that its layout leaves no pixel for, wherever the
 * user scrolls. A layout that adapts hides or removes a View, and so has none.
 */
final class OutOfSight {
  private OutOfSight() {}

  /** A line for each, with its id, a bar and its text. */
  static String in(View root) {
    List<String> lines = new ArrayList<>();
    add(root, lines);
    return String.join("\n", lines);
  }

  private static void add(View view, List<String> lines) {
    if (view.getVisibility() != View.VISIBLE || view.getAlpha() == 0) {
      return;
    }
    if ((view.isClickable() || view instanceof TextView) && !canShow(view)) {
      AccessibilityNodeInfo node = new AccessibilityNodeInfo();
      view.onInitializeAccessibilityNodeInfo(node);
      String text = node.isEditable() ? "" : Objects.toString(node.getText(), "");
      lines.add(Objects.toString(node.getViewIdResourceName(), "") + "|" + text.replace('\n', ' '));
    }
    for (int i = 0; view instanceof ViewGroup group && i < group.getChildCount(); i++) {
      add(group.getChildAt(i), lines);
    }
  }

  /** A translation is left out: an app slides a View away on purpose. */
  private static boolean canShow(View view) {
    Rect part = new Rect(0, 0, view.getWidth(), view.getHeight());
    for (View at = view;
        !part.isEmpty() && at.getParent() instanceof ViewGroup parent;
        at = parent) {
      part.offset(at.getLeft() - parent.getScrollX(), at.getTop() - parent.getScrollY());
      Rect room = new Rect(0, 0, parent.getWidth(), parent.getHeight());
      if (scrolls(parent)) {
        part = room;
      } else if (!part.intersect(room)) {
        return false;
      }
    }
    return !part.isEmpty();
  }

  private static boolean scrolls(View view) {
    return view.isNestedScrollingEnabled()
        || view.canScrollVertically(1)
        || view.canScrollVertically(-1)
        || view.canScrollHorizontally(1)
        || view.canScrollHorizontally(-1);
  }
}

package screenproof.hosted.screen;

import android.graphics.Rect;
import android.graphics.RectF;
import android.os.Bundle;
import android.os.Parcelable;
import android.text.Layout;
import android.text.TextUtils;
import android.text.method.ScrollingMovementMethod;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import android.view.accessibility.AccessibilityNodeProvider;
import android.widget.TextView;
import java.util.List;
import screenproof.hosted.runtime.Reflect;

/** Attributes that uiautomator does not give. docs/formats.md lists them. */
final class ExactFacts {
  private static final int MAX_CHARACTERS = 2000;

  private ExactFacts() {}

  /** About input fields, under the names that Appium uses. */
  static void writeField(XmlOut xml, AccessibilityNodeInfo node, View view) {
    if (node.isEditable()) {
      xml.attribute("editable", true)
          .attribute("showing-hint", node.isShowingHintText())
          .attribute("input-type", node.getInputType())
          .attribute("max-text-length", node.getMaxTextLength())
          .attribute("editor-action", hasEditorAction(view));
    }
    if (node.getRangeInfo() != null) {
      xml.attribute("range-value", node.getRangeInfo().getCurrent());
    }
    if (node.getError() != null) {
      xml.attribute("error", node.getError());
    }
  }

  private static boolean hasEditorAction(View view) {
    Object editor = view instanceof TextView ? Reflect.get(view, "mEditor") : null;
    Object type = editor == null ? null : Reflect.get(editor, "mInputContentType");
    return type != null && Reflect.get(type, "onEditorActionListener") != null;
  }

  /** Whether a scroller can go on, so that nobody need pull at its end to find out. */
  static void writeScrolling(XmlOut xml, AccessibilityNodeInfo node, View view, int virtualId) {
    if (node.getCollectionInfo() != null) {
      xml.attribute("rows", node.getCollectionInfo().getRowCount());
    }
    if (!node.isScrollable()) {
      return;
    }
    if (virtualId != AccessibilityNodeProvider.HOST_VIEW_ID) {
      List<AccessibilityAction> actions = node.getActionList();
      xml.attribute("more-above", actions.contains(AccessibilityAction.ACTION_SCROLL_UP))
          .attribute("more-below", actions.contains(AccessibilityAction.ACTION_SCROLL_DOWN));
    } else if (view.canScrollVertically(-1) || view.canScrollVertically(1)) {
      xml.attribute("more-above", view.canScrollVertically(-1))
          .attribute("more-below", view.canScrollVertically(1));
    }
  }

  /** Where the text was laid out, before anything clipped it. */
  static void writeLayout(XmlOut xml, AccessibilityNodeInfo node, View view, int virtualId) {
    if (TextUtils.isEmpty(node.getText()) || node.isEditable()) {
      return;
    }
    if (virtualId == AccessibilityNodeProvider.HOST_VIEW_ID && view instanceof TextView label) {
      writeTextView(xml, label);
    } else if (node.getAvailableExtraData()
            .contains(AccessibilityNodeInfo.EXTRA_DATA_TEXT_CHARACTER_LOCATION_KEY)
        && view.getAccessibilityNodeProvider() != null) {
      writeCharacters(xml, node, view.getAccessibilityNodeProvider(), virtualId);
    }
  }

  private static void writeTextView(XmlOut xml, TextView label) {
    Layout layout = label.getLayout();
    if ((label.getMovementMethod() instanceof ScrollingMovementMethod
            && (label.canScrollVertically(1) || label.canScrollVertically(-1)))
        || label.getRotation() != 0
        || label.getScaleX() != 1
        || label.getEllipsize() == TextUtils.TruncateAt.MARQUEE) {
      xml.attribute("text-moves", true);
      return;
    }
    if (layout == null || layout.getLineCount() == 0 || layout.getText().length() == 0) {
      return;
    }
    int lines =
        label.getMaxLines() > 0
            ? Math.min(label.getMaxLines(), layout.getLineCount())
            : layout.getLineCount();
    boolean ellipsized = false;
    Rect ink = new Rect();
    for (int line = 0; line < lines; line++) {
      ellipsized |= layout.getEllipsisCount(line) > 0;
      String text =
          TextUtils.substring(
              layout.getText(), layout.getLineStart(line), layout.getLineVisibleEnd(line));
      Rect glyphs = new Rect();
      layout.getPaint().getTextBounds(text, 0, text.length(), glyphs);
      int baseline = layout.getLineBaseline(line);
      // A span may draw smaller than the paint, but never outside its line.
      ink.union(
          (int) layout.getLineLeft(line),
          Math.max(baseline + glyphs.top, layout.getLineTop(line)),
          (int) layout.getLineRight(line),
          Math.min(baseline + glyphs.bottom, layout.getLineBottom(line)));
    }
    if (ink.isEmpty()) {
      return;
    }
    int[] at = label.getLocationOnScreen();
    ink.offset(
        at[0] + label.getCompoundPaddingLeft() - label.getScrollX(),
        at[1] + label.getTotalPaddingTop() - label.getScrollY());
    Rect clip =
        new Rect(
            at[0] + label.getCompoundPaddingLeft(),
            at[1],
            at[0] + label.getWidth() - label.getCompoundPaddingRight(),
            at[1]
                + label.getHeight()
                - (layout.getHeight()
                        > label.getHeight()
                            - label.getCompoundPaddingTop()
                            - label.getCompoundPaddingBottom()
                    ? label.getExtendedPaddingBottom()
                    : 0));
    xml.attribute("text-frame", ink)
        .attribute("text-clip", clip)
        .attribute("ellipsized", ellipsized)
        .attribute(
            "hidden-chars",
            ellipsized || lines == layout.getLineCount()
                ? 0
                : TextUtils.substring(
                        layout.getText(), layout.getLineStart(lines), layout.getText().length())
                    .strip()
                    .length());
  }

  /** Compose gives the visible part of each character's box, or null for a hidden character. */
  private static void writeCharacters(
      XmlOut xml, AccessibilityNodeInfo node, AccessibilityNodeProvider provider, int virtualId) {
    String key = AccessibilityNodeInfo.EXTRA_DATA_TEXT_CHARACTER_LOCATION_KEY;
    Bundle range = new Bundle();
    range.putInt(AccessibilityNodeInfo.EXTRA_DATA_TEXT_CHARACTER_LOCATION_ARG_START_INDEX, 0);
    range.putInt(
        AccessibilityNodeInfo.EXTRA_DATA_TEXT_CHARACTER_LOCATION_ARG_LENGTH,
        Math.min(MAX_CHARACTERS, node.getText().length()));
    provider.addExtraDataToAccessibilityNodeInfo(virtualId, node, key, range);
    Parcelable[] boxes = node.getExtras().getParcelableArray(key);
    RectF visible = new RectF();
    for (int i = 0; boxes != null && i < boxes.length; i++) {
      if (boxes[i] instanceof RectF box) {
        visible.union(box);
      }
    }
    if (!visible.isEmpty()) {
      Rect frame = new Rect();
      visible.round(frame);
      xml.attribute("text-box", frame);
    }
  }
}

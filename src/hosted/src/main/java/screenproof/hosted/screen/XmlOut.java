package screenproof.hosted.screen;

import android.graphics.Rect;
import java.util.ArrayDeque;
import java.util.Deque;

/** Writes a hierarchy's XML on one line, as uiautomator does. */
final class XmlOut {
  private final StringBuilder text =
      new StringBuilder("<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>");
  private final Deque<String> open = new ArrayDeque<>();
  private boolean inTag;

  XmlOut begin(String tag) {
    text.append(inTag ? "><" : "<").append(tag);
    open.push(tag);
    inTag = true;
    return this;
  }

  /** Characters that XML forbids become dots. */
  XmlOut attribute(String name, Object value) {
    text.append(' ').append(name).append("=\"");
    String string =
        value == null ? "" : value instanceof Rect rect ? rect.toShortString() : value.toString();
    string
        .codePoints()
        .forEach(
            c -> {
              if ("&<>\"\t\n\r".indexOf(c) >= 0) {
                text.append("&#").append(c).append(';');
              } else if (c < ' ' || (c >= 0xD800 && c <= 0xDFFF) || c == 0xFFFE || c == 0xFFFF) {
                text.append('.');
              } else {
                text.appendCodePoint(c);
              }
            });
    text.append('"');
    return this;
  }

  void end() {
    String tag = open.pop();
    text.append(inTag ? " />" : "</" + tag + ">");
    inTag = false;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}

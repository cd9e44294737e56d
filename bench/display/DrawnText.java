import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Rect;
import android.view.View;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import screenproof.hosted.screen.TextCanvas;

/**
 * What the framework draws as text in a window, Views and Compose alike: each run with its glyphs'
 * box and its clip, in drawing order. The window is drawn with and without its text, so a glyph's
 * pixel is visible where the two differ.
 */
final class DrawnText {
  private DrawnText() {}

  /** A line of JSON for each run, in the display's pixels. */
  static String describe(View root, Rect frame) {
    Bitmap with = Bitmap.createBitmap(root.getWidth(), root.getHeight(), Bitmap.Config.ARGB_8888);
    Bitmap without = with.copy(Bitmap.Config.ARGB_8888, true);
    root.draw(new Canvas(with));
    TextCanvas canvas = new TextCanvas(without, Color.TRANSPARENT);
    root.draw(canvas);
    StringBuilder lines = new StringBuilder();
    canvas.runs.forEach(run -> lines.append(describe(run, with, without, frame)));
    with.recycle();
    without.recycle();
    return lines.toString();
  }

  private static String describe(TextCanvas.Run run, Bitmap with, Bitmap without, Rect frame) {
    Rect box = run.box();
    Rect shown = new Rect(box);
    if (!shown.intersect(run.clip()) || !shown.intersect(0, 0, with.getWidth(), with.getHeight())) {
      shown.setEmpty();
    }
    int ink = 0;
    int hidden = 0;
    int cluttered = 0;
    Rect hiddenBox = new Rect();
    if (!shown.isEmpty()) {
      int[] mask = run.mask(shown);
      int[] first = TextCanvas.pixels(with, shown);
      int[] second = TextCanvas.pixels(without, shown);
      int[] sorted = second.clone();
      java.util.Arrays.sort(sorted);
      for (int i = 0; i < mask.length; i++) {
        cluttered += TextCanvas.distance(second[i], sorted[sorted.length / 2]) > 40 ? 1 : 0;
        if (Color.alpha(mask[i]) < 200) {
          continue;
        }
        ink++;
        if (TextCanvas.distance(first[i], second[i]) < 8) {
          hidden++;
          int x = shown.left + i % shown.width();
          int y = shown.top + i / shown.width();
          hiddenBox.union(x, y, x + 1, y + 1);
        }
      }
    }
    return String.format(
        Locale.ROOT,
        "{\"text\":\"%s\",\"box\":%s,\"clip\":%s,\"ink\":%d,\"hidden\":%d,\"hidden_box\":%s,"
            + "\"cluttered\":%d,\"alpha\":%d}%n",
        Base64.getEncoder().encodeToString(run.text().getBytes()),
        json(box, frame),
        json(run.clip(), frame),
        ink,
        hidden,
        json(hiddenBox, frame),
        cluttered,
        run.paint().getAlpha());
  }

  static String json(Rect rect, Rect frame) {
    Rect at = new Rect(rect);
    at.offset(frame.left, frame.top);
    return List.of(at.left, at.top, at.right, at.bottom).toString();
  }
}

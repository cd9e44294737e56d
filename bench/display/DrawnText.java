import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Matrix;
import android.graphics.Paint;
import android.graphics.Rect;
import android.graphics.RectF;
import android.graphics.text.MeasuredText;
import android.view.View;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/**
 * What the framework draws as text in a window, Views and Compose alike: each run with its glyphs'
 * box and its clip, in drawing order. The window is drawn with and without its text, so a glyph's
 * pixel is visible where the two differ.
 */
final class DrawnText extends Canvas {
  private record Run(String text, float x, float y, Paint paint, Matrix matrix, Rect clip) {}

  private final List<Run> runs = new ArrayList<>();

  private DrawnText(Bitmap bitmap) {
    super(bitmap);
  }

  /** A line of JSON for each run, in the display's pixels. */
  static String describe(View root, Rect frame) {
    Bitmap with = Bitmap.createBitmap(root.getWidth(), root.getHeight(), Bitmap.Config.ARGB_8888);
    Bitmap without = with.copy(Bitmap.Config.ARGB_8888, true);
    root.draw(new Canvas(with));
    DrawnText canvas = new DrawnText(without);
    root.draw(canvas);
    StringBuilder lines = new StringBuilder();
    canvas.runs.forEach(run -> lines.append(describe(run, with, without, frame)));
    with.recycle();
    without.recycle();
    return lines.toString();
  }

  private static String describe(Run run, Bitmap with, Bitmap without, Rect frame) {
    Rect glyphs = new Rect();
    run.paint.getTextBounds(run.text, 0, run.text.length(), glyphs);
    float shift =
        switch (run.paint.getTextAlign()) {
          case LEFT -> 0;
          case CENTER -> run.paint.measureText(run.text) / 2;
          case RIGHT -> run.paint.measureText(run.text);
        };
    RectF placed = new RectF(glyphs);
    placed.offset(run.x - shift, run.y);
    Rect box = mapped(placed, run.matrix);
    Rect shown = new Rect(box);
    if (!shown.intersect(run.clip) || !shown.intersect(0, 0, with.getWidth(), with.getHeight())) {
      shown.setEmpty();
    }
    int ink = 0;
    int hidden = 0;
    int cluttered = 0;
    Rect hiddenBox = new Rect();
    if (!shown.isEmpty()) {
      int[] mask = maskOf(run, shown);
      int[] first = pixels(with, shown);
      int[] second = pixels(without, shown);
      int[] sorted = second.clone();
      java.util.Arrays.sort(sorted);
      for (int i = 0; i < mask.length; i++) {
        cluttered += distance(second[i], sorted[sorted.length / 2]) > 40 ? 1 : 0;
        if (Color.alpha(mask[i]) < 200) {
          continue;
        }
        ink++;
        if (distance(first[i], second[i]) < 8) {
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
        Base64.getEncoder().encodeToString(run.text.getBytes()),
        json(box, frame),
        json(run.clip, frame),
        ink,
        hidden,
        json(hiddenBox, frame),
        cluttered,
        run.paint.getAlpha());
  }

  private static int[] maskOf(Run run, Rect part) {
    Bitmap bitmap = Bitmap.createBitmap(part.width(), part.height(), Bitmap.Config.ARGB_8888);
    Canvas canvas = new Canvas(bitmap);
    canvas.translate(-part.left, -part.top);
    canvas.concat(run.matrix);
    Paint paint = new Paint(run.paint);
    paint.setColor(Color.BLACK);
    paint.clearShadowLayer();
    canvas.drawText(run.text, run.x, run.y, paint);
    int[] mask = pixels(bitmap, new Rect(0, 0, part.width(), part.height()));
    bitmap.recycle();
    return mask;
  }

  private static int[] pixels(Bitmap bitmap, Rect part) {
    int[] pixels = new int[part.width() * part.height()];
    bitmap.getPixels(pixels, 0, part.width(), part.left, part.top, part.width(), part.height());
    return pixels;
  }

  private static int distance(int a, int b) {
    int most = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      most = Math.max(most, Math.abs((a >> shift & 0xff) - (b >> shift & 0xff)));
    }
    return most;
  }

  private static Rect mapped(RectF rect, Matrix matrix) {
    matrix.mapRect(rect);
    Rect whole = new Rect();
    rect.round(whole);
    return whole;
  }

  static String json(Rect rect, Rect frame) {
    Rect at = new Rect(rect);
    at.offset(frame.left, frame.top);
    return List.of(at.left, at.top, at.right, at.bottom).toString();
  }

  @SuppressWarnings("deprecation") // A software canvas does know its matrix.
  private void add(CharSequence text, int start, int end, float x, float y, Paint paint) {
    Matrix matrix = getMatrix();
    runs.add(
        new Run(
            text.subSequence(start, end).toString(),
            x,
            y,
            new Paint(paint),
            matrix,
            mapped(new RectF(getClipBounds()), matrix)));
  }

  @Override
  public void drawText(String text, float x, float y, Paint paint) {
    add(text, 0, text.length(), x, y, paint);
  }

  @Override
  public void drawText(String text, int start, int end, float x, float y, Paint paint) {
    add(text, start, end, x, y, paint);
  }

  @Override
  public void drawText(CharSequence text, int start, int end, float x, float y, Paint paint) {
    add(text, start, end, x, y, paint);
  }

  @Override
  public void drawText(char[] text, int index, int count, float x, float y, Paint paint) {
    add(new String(text), index, index + count, x, y, paint);
  }

  @Override
  public void drawTextRun(
      char[] text,
      int index,
      int count,
      int from,
      int length,
      float x,
      float y,
      boolean rtl,
      Paint paint) {
    add(new String(text), index, index + count, x, y, paint);
  }

  @Override
  public void drawTextRun(
      CharSequence text,
      int start,
      int end,
      int from,
      int to,
      float x,
      float y,
      boolean rtl,
      Paint paint) {
    add(text, start, end, x, y, paint);
  }

  @Override
  public void drawTextRun(
      MeasuredText text,
      int start,
      int end,
      int from,
      int to,
      float x,
      float y,
      boolean rtl,
      Paint paint) {
    add(new String(text.getChars()), start, end, x, y, paint);
  }
}

package screenproof.hosted.screen;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Matrix;
import android.graphics.Paint;
import android.graphics.Rect;
import android.graphics.RectF;
import android.graphics.text.MeasuredText;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws everything as it is but text, which it lists and draws in one colour. Views and Compose
 * both end up in these calls.
 */
public final class TextCanvas extends Canvas {
  /** A stretch of one line in one style. The clip is in the bitmap's pixels. */
  public record Run(String text, float x, float y, Paint paint, Matrix matrix, Rect clip) {
    /** Where its glyphs would be with no clip. */
    public Rect box() {
      Rect glyphs = new Rect();
      paint.getTextBounds(text, 0, text.length(), glyphs);
      float shift =
          switch (paint.getTextAlign()) {
            case LEFT -> 0;
            case CENTER -> paint.measureText(text) / 2;
            case RIGHT -> paint.measureText(text);
          };
      RectF placed = new RectF(glyphs);
      placed.offset(x - shift, y);
      return mapped(placed, matrix);
    }

    /** The pixels of a part of the bitmap, with nothing in them but this run in black. */
    public int[] mask(Rect part) {
      Bitmap bitmap = Bitmap.createBitmap(part.width(), part.height(), Bitmap.Config.ARGB_8888);
      Canvas canvas = new Canvas(bitmap);
      canvas.translate(-part.left, -part.top);
      canvas.concat(matrix);
      canvas.drawText(text, x, y, plain(paint, Color.BLACK));
      int[] mask = pixels(bitmap, new Rect(0, 0, part.width(), part.height()));
      bitmap.recycle();
      return mask;
    }
  }

  public final List<Run> runs = new ArrayList<>();
  private final int color;

  public TextCanvas(Bitmap bitmap, int color) {
    super(bitmap);
    this.color = color;
  }

  public static int[] pixels(Bitmap bitmap, Rect part) {
    int[] pixels = new int[part.width() * part.height()];
    bitmap.getPixels(pixels, 0, part.width(), part.left, part.top, part.width(), part.height());
    return pixels;
  }

  /** The largest difference in one channel. */
  public static int distance(int a, int b) {
    int most = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      most = Math.max(most, Math.abs((a >> shift & 0xff) - (b >> shift & 0xff)));
    }
    return most;
  }

  private static Paint plain(Paint style, int color) {
    Paint paint = new Paint(style);
    paint.setColor(color);
    paint.setShader(null);
    paint.setColorFilter(null);
    paint.clearShadowLayer();
    return paint;
  }

  private static Rect mapped(RectF rect, Matrix matrix) {
    matrix.mapRect(rect);
    Rect whole = new Rect();
    rect.round(whole);
    return whole;
  }

  @Override
  @SuppressWarnings("deprecation") // A software canvas does know its matrix.
  public void drawText(String text, float x, float y, Paint paint) {
    Matrix matrix = getMatrix();
    runs.add(
        new Run(text, x, y, new Paint(paint), matrix, mapped(new RectF(getClipBounds()), matrix)));
    if (color != Color.TRANSPARENT) {
      super.drawText(text, x, y, plain(paint, color));
    }
  }

  @Override
  public void drawText(String text, int start, int end, float x, float y, Paint paint) {
    drawText(text.substring(start, end), x, y, paint);
  }

  @Override
  public void drawText(CharSequence text, int start, int end, float x, float y, Paint paint) {
    // An ellipsis shows only in the characters that a layout hands out in bulk.
    drawText(android.text.TextUtils.substring(text, start, end), x, y, paint);
  }

  @Override
  public void drawText(char[] text, int index, int count, float x, float y, Paint paint) {
    drawText(new String(text, index, count), x, y, paint);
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
    drawText(text, index, count, x, y, paint);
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
    drawText(text, start, end, x, y, paint);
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
    drawText(text.getChars(), start, end - start, x, y, paint);
  }
}

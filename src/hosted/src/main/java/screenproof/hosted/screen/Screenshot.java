package screenproof.hosted.screen;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.HardwareRenderer;
import android.graphics.Paint;
import android.graphics.Path;
import android.graphics.PixelFormat;
import android.graphics.RecordingCanvas;
import android.graphics.Rect;
import android.graphics.RectF;
import android.graphics.RenderNode;
import android.media.Image;
import android.media.ImageReader;
import android.view.View;
import android.view.WindowInsets;
import android.view.WindowManager.LayoutParams;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.Reflect;
import screenproof.hosted.server.DisplayState;
import screenproof.hosted.server.Layer;
import screenproof.hosted.server.SystemScreen;
import screenproof.hosted.server.SystemServer;
import screenproof.hosted.web.WebProvider;

/** Composes the layers and the system bars into the display's pixels, with the real renderer. */
public final class Screenshot {
  /** Row after row with no padding, in the order of this build of Skia: blue comes first. */
  public record Pixels(int width, int height, byte[] bgra) {
    /** Swaps red and blue in whole pixels, and in pieces that stay in the processor's cache. */
    public void writeRgba(OutputStream out) throws IOException {
      IntBuffer source = ByteBuffer.wrap(bgra).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
      int[] piece = new int[1 << 15];
      ByteBuffer bytes =
          ByteBuffer.allocate(piece.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      while (source.hasRemaining()) {
        int count = Math.min(piece.length, source.remaining());
        source.get(piece, 0, count);
        for (int i = 0; i < count; i++) {
          int pixel = piece[i];
          piece[i] = (pixel & 0xff00ff00) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
        }
        bytes.asIntBuffer().put(piece, 0, count);
        out.write(bytes.array(), 0, count * Integer.BYTES);
      }
    }

    public void writePng(OutputStream out) {
      Bitmap bitmap = Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888);
      bitmap.copyPixelsFromBuffer(ByteBuffer.wrap(bgra));
      bitmap.compress(Bitmap.CompressFormat.PNG, 100, out);
      bitmap.recycle();
    }
  }

  private static final int BAR_GLYPH_COLOR = 0xff8a8a8a;
  private static final int SYSTEM_SCREEN_COLOR = 0xffeceff1;

  private static final RenderNode CONTENT = new RenderNode("display");
  private static HardwareRenderer renderer;
  private static ImageReader reader;

  private Screenshot() {}

  /** At a percentage of the display's size. */
  public static Pixels take(SystemServer system, int percent) {
    WebProvider.INSTANCE.capture();
    return AppProcess.callOnMain(() -> render(system, true, percent))
        .orElseGet(() -> render(system, false, percent));
  }

  /** Lets go of a dead process's display lists. */
  public static void forgetWindows() {
    CONTENT.discardDisplayList();
  }

  private static synchronized Pixels render(SystemServer system, boolean withApp, int percent) {
    DisplayState display = system.display;
    Rect bounds = new Rect(SystemServer.query(display::bounds));
    bounds.set(0, 0, bounds.width() * percent / 100, bounds.height() * percent / 100);
    CONTENT.setPosition(bounds);
    RecordingCanvas canvas = CONTENT.beginRecording();
    try {
      canvas.drawColor(Color.BLACK);
      canvas.scale(percent / 100f, percent / 100f);
      for (Layer layer : SystemServer.query(system.windows::layers)) {
        if (withApp || layer.screen() != null) {
          draw(canvas, layer, display);
        }
      }
      drawKeyboard(canvas, display);
      drawBars(
          canvas,
          display,
          SystemServer.query(system.windows::visibleBars),
          SystemServer.query(system.notifications::shown).size());
    } finally {
      CONTENT.endRecording();
    }
    prepareRenderer(bounds, display);
    renderer.createRenderRequest().setWaitForPresent(true).syncAndDraw();
    byte[] bgra = new byte[bounds.width() * bounds.height() * 4];
    try (Image image = reader.acquireNextImage()) {
      image.getPlanes()[0].getBuffer().get(bgra);
    }
    return new Pixels(bounds.width(), bounds.height(), bgra);
  }

  private static void prepareRenderer(Rect bounds, DisplayState display) {
    if (renderer == null) {
      renderer = new HardwareRenderer();
      renderer.setContentRoot(CONTENT);
      // The framework's default lighting.
      renderer.setLightSourceAlpha(0.039f, 0.19f);
    }
    if (reader == null
        || reader.getWidth() != bounds.width()
        || reader.getHeight() != bounds.height()) {
      ImageReader old = reader;
      reader = ImageReader.newInstance(bounds.width(), bounds.height(), PixelFormat.RGBA_8888, 1);
      renderer.setSurface(reader.getSurface());
      if (old != null) {
        old.close();
      }
    }
    renderer.setLightSourceGeometry(
        bounds.exactCenterX(), 0, display.pixels(600), display.pixels(800));
  }

  private static void draw(RecordingCanvas canvas, Layer layer, DisplayState display) {
    canvas.save();
    canvas.clipRect(layer.task());
    if (layer.has(LayoutParams.FLAG_DIM_BEHIND)) {
      canvas.drawColor(Color.argb(layer.attributes().dimAmount, 0f, 0f, 0f));
    }
    View view = layer.root() == null ? null : layer.root().getView();
    if (layer.screen() != null) {
      drawSystemScreen(canvas, layer, display);
    } else if (view != null && view.getWidth() > 0 && view.getHeight() > 0) {
      canvas.translate(
          layer.frame().left,
          layer.frame().top - Reflect.<Integer>get(layer.root(), "mCurScrollY"));
      canvas.scale(layer.scale(), layer.scale());
      if (view.isHardwareAccelerated()) {
        canvas.enableZ();
        canvas.drawRenderNode(view.updateDisplayListIfDirty());
        canvas.disableZ();
      } else {
        Bitmap bitmap =
            Bitmap.createBitmap(view.getWidth(), view.getHeight(), Bitmap.Config.ARGB_8888);
        view.draw(new Canvas(bitmap));
        bitmap.setDensity(Bitmap.DENSITY_NONE);
        canvas.drawBitmap(bitmap, 0, 0, null);
      }
    }
    canvas.restore();
  }

  private static void drawKeyboard(Canvas canvas, DisplayState display) {
    Rect area = display.keyboard();
    Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);
    paint.setColor(SYSTEM_SCREEN_COLOR);
    canvas.drawRect(area, paint);
    paint.setColor(Color.DKGRAY);
    paint.setTextAlign(Paint.Align.CENTER);
    paint.setTextSize(display.pixels(20));
    paint.setLetterSpacing(1);
    List<String> rows = area.isEmpty() ? List.of() : List.of("qwertyuiop", "asdfghjkl", "zxcvbnm");
    for (int i = 0; i < rows.size(); i++) {
      canvas.drawText(rows.get(i), area.centerX(), area.top + area.height() * (i + 1) / 5f, paint);
    }
  }

  private static void drawSystemScreen(Canvas canvas, Layer layer, DisplayState display) {
    Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);
    paint.setColor(SYSTEM_SCREEN_COLOR);
    canvas.drawRect(layer.frame(), paint);
    paint.setTextAlign(Paint.Align.CENTER);
    paint.setTextSize(display.pixels(15));
    for (SystemScreen.Part part : layer.screen().parts(layer.frame(), display)) {
      paint.setColor(part.accepts() == null ? Color.DKGRAY : 0xff1a73e8);
      canvas.drawText(
          part.text(), part.bounds().centerX(), part.bounds().centerY() + display.pixels(5), paint);
    }
  }

  /**
   * The app paints the bars' backgrounds; the system adds the clock, the buttons and the handle.
   */
  private static void drawBars(
      Canvas canvas, DisplayState display, int visible, int notifications) {
    Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);
    paint.setColor(BAR_GLYPH_COLOR);
    if ((visible & WindowInsets.Type.statusBars()) != 0) {
      paint.setTextSize(display.pixels(13));
      canvas.drawText("12:00", display.pixels(16), display.pixels(17), paint);
      for (int i = 0; i < notifications; i++) {
        canvas.drawCircle(
            display.pixels(66 + 16 * i), display.pixels(12), display.pixels(5), paint);
      }
    }
    if ((visible & WindowInsets.Type.navigationBars()) != 0) {
      Rect bar = display.navigationBar();
      canvas.save();
      if (display.hasBarAtSide()) {
        canvas.translate(bar.left, bar.bottom);
        canvas.rotate(-90);
        bar.set(0, 0, bar.height(), bar.width());
      }
      float y = bar.exactCenterY();
      float radius = display.pixels(7);
      float quarter = bar.width() / 4f;
      Path back = new Path();
      back.moveTo(quarter - radius, y);
      back.lineTo(quarter + radius, y - radius);
      back.lineTo(quarter + radius, y + radius);
      canvas.drawPath(back, paint);
      canvas.drawCircle(2 * quarter, y, radius, paint);
      canvas.drawRect(3 * quarter - radius, y - radius, 3 * quarter + radius, y + radius, paint);
      canvas.restore();
    }
    if (display.isSplit()) {
      RectF handle = new RectF(Touchscreen.dividerHandle(display));
      handle.inset(display.pixels(3), display.pixels(3));
      canvas.drawRoundRect(handle, display.pixels(2), display.pixels(2), paint);
    }
  }
}

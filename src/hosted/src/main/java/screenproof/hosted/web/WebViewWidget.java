package screenproof.hosted.web;

import android.content.res.Configuration;
import android.graphics.Canvas;
import android.graphics.PointF;
import android.graphics.Rect;
import android.os.Handler;
import android.util.Size;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.View;
import android.view.ViewConfiguration;
import android.view.ViewGroup;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.inputmethod.BaseInputConnection;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputConnection;
import android.webkit.WebView;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.json.JSONArray;
import org.json.JSONObject;

/** A WebView as a view: its size, its picture, and the touches and text that go to its page. */
final class WebViewWidget {
  /** A finger that has rested this long before it lifts does not fling. */
  private static final long REST_MILLIS = 100;

  private static final int SWIPE_MOVES = 6;
  private static final Duration SWIPE_PAUSE = Duration.ofMillis(20);

  private final Page page;
  private final WebView.PrivateAccess access;
  private final PointF down = new PointF();
  private final PointF last = new PointF();
  private long movedAt;

  WebViewWidget(Page page, WebView.PrivateAccess access) {
    this.page = page;
    this.access = access;
  }

  boolean setFrame(int left, int top, int right, int bottom) {
    return access.super_setFrame(left, top, right, bottom);
  }

  void setLayoutParams(ViewGroup.LayoutParams parameters) {
    access.super_setLayoutParams(parameters);
  }

  boolean requestFocus(int direction, Rect previous) {
    return access.super_requestFocus(direction, previous);
  }

  Handler getHandler(Handler original) {
    return original;
  }

  View findFocus(View original) {
    return original;
  }

  void onMeasure(int width, int height) {
    int content = (int) Math.ceil(page.contentHeight * page.scale());
    access.setMeasuredDimension(View.MeasureSpec.getSize(width), View.resolveSize(content, height));
  }

  void onSizeChanged(int width, int height, int oldWidth, int oldHeight) {
    page.size = new Size(width, height);
    page.queueIfOpen(page::emulate);
  }

  void onConfigurationChanged(Configuration configuration) {
    page.queueIfOpen(page::emulate);
  }

  void setBackgroundColor(int color) {
    page.background = color;
    page.queueIfOpen(page::emulate);
  }

  /** A page that is still hidden is waited for too, as an app often shows it once it has loaded. */
  void onWindowVisibilityChanged(int visibility) {
    page.isShown = visibility == View.VISIBLE;
  }

  void onDetachedFromWindow() {
    page.isShown = false;
  }

  void onDraw(Canvas canvas) {
    if (page.picture == null) {
      canvas.drawColor(page.background);
    } else {
      canvas.drawBitmap(page.picture, 0, 0, null);
    }
  }

  void onInitializeAccessibilityNodeInfo(AccessibilityNodeInfo node) {
    node.setClassName(WebView.class.getName());
  }

  /** The device's time is not Chromium's, so a gesture is played to the page when it has ended. */
  boolean onTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_DOWN) {
      down.set(event.getX(), event.getY());
    }
    if (!last.equals(event.getX(), event.getY())) {
      last.set(event.getX(), event.getY());
      movedAt = event.getEventTime();
    }
    if (event.getActionMasked() != MotionEvent.ACTION_UP) {
      return true;
    }
    page.view.requestFocus();
    PointF from = new PointF(down.x / page.scale(), down.y / page.scale());
    PointF to = new PointF(last.x / page.scale(), last.y / page.scale());
    long held = event.getEventTime() - event.getDownTime();
    boolean hasRested = event.getEventTime() - movedAt >= REST_MILLIS;
    page.queueIfOpen(() -> play(from, to, held, hasRested));
    return true;
  }

  boolean dispatchKeyEvent(KeyEvent event) {
    return access.super_dispatchKeyEvent(event);
  }

  boolean onKeyDown(int code, KeyEvent event) {
    if (code == KeyEvent.KEYCODE_ENTER) {
      page.queueIfOpen(() -> press("Enter", '\r'));
    } else if (code == KeyEvent.KEYCODE_DEL) {
      page.queueIfOpen(() -> press("Backspace", '\b'));
    }
    return code == KeyEvent.KEYCODE_ENTER || code == KeyEvent.KEYCODE_DEL;
  }

  InputConnection onCreateInputConnection(EditorInfo editor) {
    return new BaseInputConnection(page.view, false) {
      private boolean replaces;

      @Override
      public boolean setSelection(int start, int end) {
        replaces = true;
        return true;
      }

      @Override
      public boolean commitText(CharSequence text, int position) {
        page.queueIfOpen(() -> type(text.toString(), replaces));
        return true;
      }
    };
  }

  private void type(String text, boolean replaces) {
    if (replaces
        && Boolean.TRUE.equals(
            page.evaluate("screenproofWatch.prepareTyping(" + JSONObject.quote(text) + ")"))) {
      return;
    }
    if (text.isEmpty()) {
      press("Backspace", '\b');
      return;
    }
    // Pages that listen for keys get what an on-screen keyboard sends.
    final int composing = 229;
    page.call(
        "Input.dispatchKeyEvent",
        "type",
        "rawKeyDown",
        "key",
        "Unidentified",
        "windowsVirtualKeyCode",
        composing);
    page.call("Input.insertText", "text", text);
    page.call(
        "Input.dispatchKeyEvent",
        "type",
        "keyUp",
        "key",
        "Unidentified",
        "windowsVirtualKeyCode",
        composing);
  }

  private void press(String key, char code) {
    for (String type : List.of("keyDown", "keyUp")) {
      page.call(
          "Input.dispatchKeyEvent",
          "type",
          type,
          "key",
          key,
          "code",
          key,
          "windowsVirtualKeyCode",
          (int) code,
          "text",
          code == '\r' && type.equals("keyDown") ? "\r" : null);
    }
  }

  private void play(PointF from, PointF to, long heldMillis, boolean hasRested) {
    boolean moves = !from.equals(to);
    Object zoom = page.evaluate("visualViewport.scale");
    float factor = zoom instanceof Number number ? number.floatValue() : 1;
    if (moves && hasRested) {
      page.evaluate(
          String.format(
              Locale.ROOT,
              "screenproofWatch.scroll(%f, %f, %f, %f)",
              from.x / factor,
              from.y / factor,
              to.x / factor,
              to.y / factor));
      return;
    }
    touch("touchStart", from.x / factor, from.y / factor);
    for (int i = 1; moves && i <= SWIPE_MOVES; i++) {
      LockSupport.parkNanos(SWIPE_PAUSE.toNanos());
      touch(
          "touchMove",
          (from.x + (to.x - from.x) * i / SWIPE_MOVES) / factor,
          (from.y + (to.y - from.y) * i / SWIPE_MOVES) / factor);
    }
    if (!moves && heldMillis >= ViewConfiguration.getLongPressTimeout()) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(heldMillis));
    }
    page.call("Input.dispatchTouchEvent", "type", "touchEnd", "touchPoints", new JSONArray());
  }

  private void touch(String type, double x, double y) {
    page.call(
        "Input.dispatchTouchEvent",
        "type",
        type,
        "touchPoints",
        new JSONArray().put(Chromium.json("x", x, "y", y)));
  }
}

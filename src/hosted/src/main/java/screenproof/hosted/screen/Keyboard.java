package screenproof.hosted.screen;

import android.os.RemoteException;
import android.os.SystemClock;
import android.view.InputDevice;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.View;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.ExtractedText;
import android.view.inputmethod.ExtractedTextRequest;
import android.view.inputmethod.InputConnection;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.server.Layer;
import screenproof.hosted.server.SystemServer;
import screenproof.hosted.server.Task;

/** Keys and text for the focused window. The keyboard on the screen takes only Back. */
public final class Keyboard {
  private Keyboard() {}

  /** Presses and releases a key. The caller holds the system's lock. */
  public static void press(SystemServer system, int key) throws RemoteException {
    Layer focused = focusedLayer(system);
    if (key == KeyEvent.KEYCODE_BACK && system.keyboard.setShown(false)) {
      return;
    }
    if (key == KeyEvent.KEYCODE_HOME) {
      system.task.show(Task.Front.HOME);
    } else if (focused != null && focused.root() != null) {
      long now = SystemClock.uptimeMillis();
      for (int action : new int[] {KeyEvent.ACTION_DOWN, KeyEvent.ACTION_UP}) {
        focused
            .root()
            .dispatchInputEvent(
                new KeyEvent(
                    now,
                    now,
                    action,
                    key,
                    0,
                    0,
                    KeyCharacterMap.VIRTUAL_KEYBOARD,
                    0,
                    KeyEvent.FLAG_KEEP_TOUCH_MODE,
                    InputDevice.SOURCE_KEYBOARD));
      }
    } else if (focused != null && key == KeyEvent.KEYCODE_BACK) {
      if (system.task.isVisible()) {
        system.task.closeSystemScreen(false);
      } else {
        system.task.show(Task.Front.HOME);
      }
    }
  }

  /** Commits text to the focused field, as an input method does. False if no field takes it. */
  public static boolean type(SystemServer system, String text, boolean replace) {
    Layer focused = SystemServer.query(() -> focusedLayer(system));
    if (focused == null || focused.root() == null) {
      return false;
    }
    return AppProcess.callOnMain(
            () -> {
              View field = focused.root().getView().findFocus();
              InputConnection connection =
                  field == null ? null : field.onCreateInputConnection(new EditorInfo());
              if (connection == null) {
                return false;
              }
              connection.beginBatchEdit();
              if (replace) {
                ExtractedText old = connection.getExtractedText(new ExtractedTextRequest(), 0);
                connection.setSelection(0, old == null || old.text == null ? 0 : old.text.length());
              }
              connection.commitText(text, 1);
              connection.endBatchEdit();
              return true;
            })
        .orElse(false);
  }

  private static Layer focusedLayer(SystemServer system) {
    return system.windows.layers().stream().filter(Layer::focused).findFirst().orElse(null);
  }
}

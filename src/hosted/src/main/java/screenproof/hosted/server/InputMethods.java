package screenproof.hosted.server;

import android.os.Build;
import android.os.IBinder;
import android.os.ResultReceiver;
import android.view.WindowManager.LayoutParams;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.ImeTracker;
import android.view.inputmethod.InputMethodInfo;
import android.view.inputmethod.InputMethodManager;
import android.view.inputmethod.InputMethodSubtype;
import android.window.ImeOnBackInvokedDispatcher;
import com.android.internal.inputmethod.IInputMethodClient;
import com.android.internal.inputmethod.IRemoteAccessibilityInputConnection;
import com.android.internal.inputmethod.IRemoteInputConnection;
import com.android.internal.inputmethod.InputBindResult;
import com.android.internal.inputmethod.StartInputFlags;
import com.android.internal.view.IInputMethodManager;
import java.util.List;

/** Decides when the on-screen keyboard shows, as Android's ImeVisibilityStateComputer does. */
public final class InputMethods extends IInputMethodManager.Default {
  private final SystemServer system;
  private IBinder lastWindow;

  InputMethods(SystemServer system) {
    this.system = system;
  }

  /** Returns whether that changed anything. */
  public boolean setShown(boolean shown) {
    return SystemServer.query(
        () -> {
          boolean changes = system.display.keyboardShown != shown;
          system.display.keyboardShown = shown;
          if (changes && system.process != null) {
            system.windows.refresh();
          }
          return changes;
        });
  }

  @Override
  public boolean showSoftInput(
      IInputMethodClient client,
      IBinder window,
      ImeTracker.Token token,
      int flags,
      int tool,
      ResultReceiver receiver,
      int reason) {
    answer(
        receiver,
        setShown(true)
            ? InputMethodManager.RESULT_SHOWN
            : InputMethodManager.RESULT_UNCHANGED_SHOWN);
    return true;
  }

  @Override
  public boolean hideSoftInput(
      IInputMethodClient client,
      IBinder window,
      ImeTracker.Token token,
      int flags,
      ResultReceiver receiver,
      int reason) {
    boolean wasShown = setShown(false);
    answer(
        receiver,
        wasShown ? InputMethodManager.RESULT_HIDDEN : InputMethodManager.RESULT_UNCHANGED_HIDDEN);
    return wasShown;
  }

  /** Text is committed from outside, so no input method is ever bound. */
  @Override
  public InputBindResult startInputOrWindowGainedFocus(
      int reason,
      IInputMethodClient client,
      IBinder window,
      int startFlags,
      int softInputMode,
      int windowFlags,
      EditorInfo editor,
      IRemoteInputConnection connection,
      IRemoteAccessibilityInputConnection accessibility,
      int targetSdk,
      int user,
      ImeOnBackInvokedDispatcher back) {
    if (window == null || window == lastWindow) {
      return InputBindResult.NO_IME;
    }
    lastWindow = window;
    boolean isEditor = (startFlags & StartInputFlags.IS_TEXT_EDITOR) != 0;
    boolean isNew = (softInputMode & LayoutParams.SOFT_INPUT_IS_FORWARD_NAVIGATION) != 0;
    boolean mayShow = isEditor || targetSdk < Build.VERSION_CODES.P;
    boolean resizes =
        (softInputMode & LayoutParams.SOFT_INPUT_MASK_ADJUST)
            == LayoutParams.SOFT_INPUT_ADJUST_RESIZE;
    boolean shown = system.display.keyboardShown;
    setShown(
        switch (softInputMode & LayoutParams.SOFT_INPUT_MASK_STATE) {
          case LayoutParams.SOFT_INPUT_STATE_UNSPECIFIED -> isEditor && resizes && (isNew || shown);
          case LayoutParams.SOFT_INPUT_STATE_HIDDEN -> shown && !isNew;
          case LayoutParams.SOFT_INPUT_STATE_ALWAYS_HIDDEN -> false;
          case LayoutParams.SOFT_INPUT_STATE_VISIBLE -> shown || (isNew && mayShow);
          case LayoutParams.SOFT_INPUT_STATE_ALWAYS_VISIBLE -> shown || mayShow;
          default -> shown;
        });
    return InputBindResult.NO_IME;
  }

  @Override
  public int getInputMethodWindowVisibleHeight(IInputMethodClient client) {
    return SystemServer.query(() -> system.display.keyboard().height());
  }

  @Override
  public List<InputMethodSubtype> getEnabledInputMethodSubtypeList(
      String id, boolean implicit, int user) {
    return List.of();
  }

  @Override
  public List<InputMethodInfo> getInputMethodListLegacy(int user, int bootAwareness) {
    return List.of();
  }

  @Override
  public List<InputMethodInfo> getEnabledInputMethodListLegacy(int user) {
    return List.of();
  }

  /** The app has left the screen. */
  void clear() {
    lastWindow = null;
    system.display.keyboardShown = false;
  }

  private void answer(ResultReceiver receiver, int result) {
    if (receiver != null) {
      system.handler.post(() -> receiver.send(result, null));
    }
  }
}

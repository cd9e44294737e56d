package screenproof.hosted.server;

import android.app.INotificationManager;
import android.app.ITransientNotification;
import android.os.IBinder;
import android.os.RemoteException;
import android.widget.Toast;
import screenproof.hosted.runtime.AppProcess;

/** Shows each toast for its time; a new one replaces the one on screen. */
final class Toasts extends INotificationManager.Default {
  private static final long SHORT_MILLIS = 2000;
  private static final long LONG_MILLIS = 3500;

  private final SystemServer system;
  private IBinder shownToken;
  private ITransientNotification shown;
  private int shownBy;

  Toasts(SystemServer system) {
    this.system = system;
  }

  @Override
  public boolean enqueueToast(
      String name,
      IBinder token,
      ITransientNotification toast,
      int duration,
      boolean uiContext,
      int display) {
    SystemServer.change(
        () -> {
          if (token != shownToken) {
            hide();
          }
          shownToken = token;
          shown = toast;
          shownBy = AppProcess.currentPid();
          toast.show(token);
          system.handler.removeCallbacksAndMessages(this);
          system.handler.postDelayed(
              () -> SystemServer.change(this::hide),
              this,
              duration == Toast.LENGTH_LONG ? LONG_MILLIS : SHORT_MILLIS);
        });
    return true;
  }

  @Override
  public void cancelToast(String name, IBinder token) {
    SystemServer.change(
        () -> {
          if (token == shownToken) {
            hide();
          }
        });
  }

  @Override
  public boolean areNotificationsEnabled(String name) {
    return true;
  }

  private void hide() throws RemoteException {
    if (shown != null && shownBy == AppProcess.currentPid()) {
      shown.hide();
    }
    shown = null;
    shownToken = null;
  }
}

package screenproof.hosted.server;

import android.app.ITransientNotification;
import android.os.IBinder;
import android.os.RemoteException;
import android.widget.Toast;

/** Shows each toast for its time; a new one replaces the one on screen. */
final class Toasts {
  private static final long SHORT_MILLIS = 2000;
  private static final long LONG_MILLIS = 3500;

  private final SystemServer system;
  private IBinder shownToken;
  private ITransientNotification shown;
  private Runnable timer;

  Toasts(SystemServer system) {
    this.system = system;
  }

  void show(IBinder token, ITransientNotification toast, int duration) throws RemoteException {
    if (token != shownToken) {
      cancel(shownToken);
    }
    forget();
    shownToken = token;
    shown = toast;
    toast.show(token);
    timer =
        system.timers.after(
            duration == Toast.LENGTH_LONG ? LONG_MILLIS : SHORT_MILLIS, () -> cancel(token));
  }

  void cancel(IBinder token) throws RemoteException {
    if (shown != null && token == shownToken) {
      shown.hide();
      forget();
    }
  }

  void forget() {
    system.timers.cancel(timer);
    timer = null;
    shown = null;
    shownToken = null;
  }
}

package screenproof.hosted.server;

import android.app.ActivityManager;
import android.app.PendingIntent;
import android.content.IIntentReceiver;
import android.content.IIntentSender;
import android.content.Intent;
import android.os.Binder;
import android.os.IBinder;
import android.os.RemoteException;
import java.util.HashMap;
import java.util.Map;
import screenproof.hosted.framework.Framework;
import screenproof.hosted.runtime.AppProcess;

/** The records behind {@code PendingIntent}. They last until the app is stopped. */
final class PendingIntents {
  private static final int CONTROL_FLAGS =
      PendingIntent.FLAG_NO_CREATE
          | PendingIntent.FLAG_CANCEL_CURRENT
          | PendingIntent.FLAG_UPDATE_CURRENT;

  private record Key(int type, int requestCode, Intent.FilterComparison intent, int flags) {}

  static final class Sender extends IIntentSender.Default {
    private final Binder binder = new Binder();
    private final Key key;
    private Intent intent;

    private Sender(Key key) {
      this.key = key;
      this.intent = key.intent().getIntent();
      binder.attachInterface(this, IIntentSender.class.getName());
    }

    @Override
    public IBinder asBinder() {
      return binder;
    }

    ActivityManager.PendingIntentInfo info() {
      return new ActivityManager.PendingIntentInfo(
          AppProcess.currentPackage(), Framework.APP_UID, isImmutable(), key.type());
    }

    boolean startsActivity() {
      return key.type() == ActivityManager.INTENT_SENDER_ACTIVITY;
    }

    Intent intentWith(Intent fillIn) {
      Intent filled = new Intent(intent);
      if (fillIn != null && !isImmutable()) {
        filled.fillIn(fillIn, key.flags());
      }
      return filled;
    }

    private boolean isImmutable() {
      return (key.flags() & PendingIntent.FLAG_IMMUTABLE) != 0;
    }
  }

  private final SystemServer system;
  private final Map<Key, Sender> senders = new HashMap<>();

  PendingIntents(SystemServer system) {
    this.system = system;
  }

  Sender obtain(int type, int requestCode, Intent intent, int flags) {
    Key key =
        new Key(
            type,
            requestCode,
            new Intent.FilterComparison(SystemServer.copyOf(intent)),
            flags & ~CONTROL_FLAGS);
    if ((flags & PendingIntent.FLAG_CANCEL_CURRENT) != 0) {
      senders.remove(key);
    }
    Sender sender =
        (flags & PendingIntent.FLAG_NO_CREATE) != 0
            ? senders.get(key)
            : senders.computeIfAbsent(key, Sender::new);
    if (sender != null && (flags & PendingIntent.FLAG_UPDATE_CURRENT) != 0) {
      sender.intent = key.intent().getIntent();
    }
    return sender;
  }

  void cancel(IIntentSender sender) {
    senders.values().remove(sender);
  }

  int send(Sender sender, int code, Intent fillIn, IIntentReceiver finished)
      throws RemoteException {
    if (senders.get(sender.key) != sender) {
      return ActivityManager.START_CANCELED;
    }
    if ((sender.key.flags() & PendingIntent.FLAG_ONE_SHOT) != 0) {
      cancel(sender);
    }
    Intent intent = sender.intentWith(fillIn);
    switch (sender.key.type()) {
      case ActivityManager.INTENT_SENDER_BROADCAST ->
          system.broadcasts.send(intent, false, finished, new Broadcasts.Result(code, null, null));
      case ActivityManager.INTENT_SENDER_ACTIVITY -> system.starter.start(intent, null, null, -1);
      default -> system.services.start(intent, false);
    }
    return ActivityManager.START_SUCCESS;
  }

  void clear() {
    senders.clear();
  }
}

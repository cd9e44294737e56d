package screenproof.hosted.server;

import android.app.INotificationManager;
import android.app.ITransientNotification;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationChannelGroup;
import android.app.NotificationManager;
import android.content.AttributionSource;
import android.content.pm.ParceledListSlice;
import android.os.Build;
import android.os.IBinder;
import android.os.UserHandle;
import android.service.notification.StatusBarNotification;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import screenproof.hosted.framework.Framework;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.Logcat;

/** Answers {@code NotificationManager}, which also takes the toasts. */
public final class Notifications extends INotificationManager.Default {
  private final SystemServer system;
  private final Toasts toasts;
  private final Map<List<Object>, StatusBarNotification> shown = new LinkedHashMap<>();

  Notifications(SystemServer system) {
    this.system = system;
    this.toasts = new Toasts(system);
  }

  /** The caller holds the system's lock. */
  public List<StatusBarNotification> shown() {
    return new ArrayList<>(shown.values());
  }

  /** Taps one of {@link #shown}, or its action if that is not -1. The caller holds the lock. */
  public void tap(int position, int action) throws android.os.RemoteException {
    StatusBarNotification tapped = shown().get(position);
    Notification notification = tapped.getNotification();
    android.app.PendingIntent target =
        action < 0 ? notification.contentIntent : notification.actions[action].actionIntent;
    if (action < 0 && (notification.flags & Notification.FLAG_AUTO_CANCEL) != 0) {
      shown.values().remove(tapped);
    }
    if (target == null || !(target.getTarget() instanceof PendingIntents.Sender sender)) {
      return;
    }
    system.whenRunning(
        () -> {
          if (sender.startsActivity()) {
            system.task.front = Task.Front.APP;
          }
          system.pendingIntents.send(sender, 0, null, null);
        });
  }

  @Override
  public boolean enqueueToast(
      String name,
      IBinder token,
      ITransientNotification toast,
      int duration,
      boolean uiContext,
      int display) {
    SystemServer.change(() -> toasts.show(token, toast, duration));
    return true;
  }

  @Override
  public void cancelToast(String name, IBinder token) {
    SystemServer.change(() -> toasts.cancel(token));
  }

  @Override
  public boolean areNotificationsEnabled(String name) {
    InstalledApp app = system.runningApp();
    return app.targetSdk() < Build.VERSION_CODES.TIRAMISU
        || app.holds(android.Manifest.permission.POST_NOTIFICATIONS);
  }

  @Override
  public void enqueueNotificationWithTag(
      String name, String caller, String tag, int id, Notification notification, int user) {
    InstalledApp app = system.runningApp();
    if (app.targetSdk() >= Build.VERSION_CODES.O
        && getNotificationChannel(name, user, name, notification.getChannelId()) == null) {
      Logcat.add(
          "main",
          'E',
          "NotificationService",
          "No Channel found for pkg=" + name + ", channelId=" + notification.getChannelId());
    } else if (areNotificationsEnabled(name)) {
      SystemServer.change(
          () ->
              shown.put(
                  Arrays.asList(tag, id),
                  new StatusBarNotification(
                      name,
                      caller,
                      id,
                      tag,
                      Framework.APP_UID,
                      AppProcess.currentPid(),
                      notification,
                      UserHandle.SYSTEM,
                      null,
                      System.currentTimeMillis())));
    }
  }

  @Override
  public void cancelNotificationWithTag(String name, String caller, String tag, int id, int user) {
    SystemServer.change(() -> shown.remove(Arrays.asList(tag, id)));
  }

  @Override
  public void cancelAllNotifications(String name, int user) {
    SystemServer.change(shown::clear);
  }

  @Override
  public ParceledListSlice<StatusBarNotification> getAppActiveNotifications(String name, int user) {
    return new ParceledListSlice<>(SystemServer.query(this::shown));
  }

  @Override
  @SuppressWarnings("rawtypes")
  public void createNotificationChannels(String name, ParceledListSlice channels) {
    for (Object one : channels.getList()) {
      system
          .runningApp()
          .channels
          .putIfAbsent(((NotificationChannel) one).getId(), (NotificationChannel) one);
    }
  }

  @Override
  public void deleteNotificationChannel(String name, String id) {
    system.runningApp().channels.remove(String.valueOf(id));
  }

  @Override
  public NotificationChannel getNotificationChannel(
      String caller, int user, String name, String id) {
    return system.runningApp().channels.get(String.valueOf(id));
  }

  @Override
  public NotificationChannel getConversationNotificationChannel(
      String caller, int user, String name, String id, boolean orParent, String conversation) {
    return getNotificationChannel(caller, user, name, id);
  }

  @Override
  public ParceledListSlice<NotificationChannel> getNotificationChannels(
      String caller, String name, int user) {
    return new ParceledListSlice<>(new ArrayList<>(system.runningApp().channels.values()));
  }

  @Override
  public ParceledListSlice<NotificationChannelGroup> getNotificationChannelGroups(String name) {
    return new ParceledListSlice<>(new ArrayList<>());
  }

  @Override
  public int getPackageImportance(String name) {
    return areNotificationsEnabled(name)
        ? NotificationManager.IMPORTANCE_DEFAULT
        : NotificationManager.IMPORTANCE_NONE;
  }

  @Override
  public NotificationManager.Policy getNotificationPolicy(String name) {
    return new NotificationManager.Policy(0, 0, 0);
  }

  @Override
  public boolean canUseFullScreenIntent(AttributionSource source) {
    return true;
  }

  void onProcessDied(boolean wasStopped) {
    toasts.forget();
    if (wasStopped) {
      shown.clear();
    }
  }
}

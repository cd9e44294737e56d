package dev.screenproof.errands;

import android.app.AlarmManager;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;

/** Shows a notification an hour after it was asked for. */
public final class Reminder extends BroadcastReceiver {
  static final String OPENED = "dev.screenproof.errands.OPENED";
  private static final String CHANNEL = "reminders";

  /** False if the user allows no exact alarms. */
  static boolean set(Context context, boolean lacksChannel) {
    AlarmManager alarms = context.getSystemService(AlarmManager.class);
    if (android.os.Build.VERSION.SDK_INT >= 31 && !alarms.canScheduleExactAlarms()) {
      return false;
    }
    if (!lacksChannel) {
      context
          .getSystemService(NotificationManager.class)
          .createNotificationChannel(
              new NotificationChannel(
                  CHANNEL, "Reminders", NotificationManager.IMPORTANCE_DEFAULT));
    }
    alarms.setExact(
        AlarmManager.RTC_WAKEUP,
        System.currentTimeMillis() + AlarmManager.INTERVAL_HOUR,
        to(context, "due"));
    return true;
  }

  @Override
  public void onReceive(Context context, Intent intent) {
    NotificationManager manager = context.getSystemService(NotificationManager.class);
    if ("snooze".equals(intent.getAction())) {
      manager.cancelAll();
      set(context, false);
      return;
    }
    Intent open = new Intent(context, MainActivity.class).setAction(OPENED);
    manager.notify(
        1,
        new Notification.Builder(context, CHANNEL)
            .setSmallIcon(android.R.drawable.ic_popup_reminder)
            .setContentTitle("Errands")
            .setContentText("Time to go")
            .setAutoCancel(true)
            .setContentIntent(
                PendingIntent.getActivity(context, 0, open, PendingIntent.FLAG_IMMUTABLE))
            .addAction(
                new Notification.Action.Builder(null, "Snooze", to(context, "snooze")).build())
            .build());
  }

  private static PendingIntent to(Context context, String action) {
    return PendingIntent.getBroadcast(
        context,
        0,
        new Intent(context, Reminder.class).setAction(action),
        PendingIntent.FLAG_IMMUTABLE);
  }
}

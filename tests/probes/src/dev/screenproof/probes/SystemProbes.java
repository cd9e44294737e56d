package dev.screenproof.probes;

import static dev.screenproof.probes.Logged.log;

import android.app.AlarmManager;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobScheduler;
import android.app.job.JobService;
import android.content.ComponentName;
import android.content.ContentResolver;
import android.content.ContentValues;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.database.Cursor;
import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.net.Uri;
import android.os.StatFs;
import android.os.SystemClock;
import android.provider.CalendarContract;
import android.provider.ContactsContract;
import android.provider.MediaStore;
import android.provider.Settings;
import android.view.View;
import dalvik.system.DexClassLoader;
import java.util.Calendar;
import java.util.Date;
import java.util.Scanner;

/** Probes of the system around the app. */
public final class SystemProbes {
  private static final long HOUR = 3_600_000;

  private SystemProbes() {}

  public static final class Job extends JobService {
    @Override
    public boolean onStartJob(JobParameters job) {
      log("Job(" + job.getJobId() + ")");
      return false;
    }

    @Override
    public boolean onStopJob(JobParameters job) {
      return false;
    }
  }

  static boolean run(String name, final Logged activity) throws Exception {
    switch (name) {
      case "variables":
        try (Scanner output =
            new Scanner(Runtime.getRuntime().exec("printenv PATH HOME").getInputStream())) {
          log(
              output.useDelimiter("\\A").next().trim()
                  + " "
                  + System.getenv("HOME")
                  + " "
                  + activity.getFilesDir());
        }
        break;
      case "schedule":
        activity
            .getSystemService(AlarmManager.class)
            .set(
                AlarmManager.RTC_WAKEUP,
                new Date().getTime() + HOUR,
                PendingIntent.getBroadcast(
                    activity,
                    0,
                    new Intent(activity, Parts.Receiver.class),
                    PendingIntent.FLAG_IMMUTABLE));
        activity
            .getSystemService(JobScheduler.class)
            .schedule(
                new JobInfo.Builder(3, new ComponentName(activity, Job.class))
                    .setMinimumLatency(2 * HOUR)
                    .build());
        log("scheduled");
        break;
      case "clock":
        long before = new Date().getTime();
        SystemClock.sleep(3000);
        log(
            "seconds="
                + Math.round((Calendar.getInstance().getTimeInMillis() - before) / 1000.0 - 0.25));
        break;
      case "notify":
        NotificationManager notifications = activity.getSystemService(NotificationManager.class);
        notifications.createNotificationChannel(
            new NotificationChannel("news", "News", NotificationManager.IMPORTANCE_DEFAULT));
        for (String channel : new String[] {"news", "unknown"}) {
          notifications.notify(
              channel,
              1,
              new Notification.Builder(activity, channel)
                  .setSmallIcon(android.R.drawable.star_on)
                  .build());
        }
        log("shown=" + notifications.getActiveNotifications().length);
        break;
      case "keyboard":
        activity.page.addOnLayoutChangeListener(
            new View.OnLayoutChangeListener() {
              @Override
              public void onLayoutChange(
                  View page,
                  int left,
                  int top,
                  int right,
                  int bottom,
                  int oldLeft,
                  int oldTop,
                  int oldRight,
                  int oldBottom) {
                if (bottom != oldBottom) {
                  log(bottom < oldBottom ? "shrank" : "grew");
                }
              }
            });
        break;
      case "self":
        log(
            activity
                    .getPackageManager()
                    .getPackageInfo(activity.getPackageName(), PackageManager.GET_PROVIDERS)
                    .providers
                != null);
        log(ContentResolver.getSyncAdapterTypes().length);
        log(
            activity
                .getSystemService(SensorManager.class)
                .getSensorList(Sensor.TYPE_ACCELEROMETER)
                .size());
        break;
      case "askForProviders":
        activity.requestPermissions(
            new String[] {"android.permission.READ_CALENDAR", "android.permission.READ_CONTACTS"},
            1);
        break;
      case "providers":
        ContentResolver resolver = activity.getContentResolver();
        ContentValues values = new ContentValues();
        values.put(MediaStore.MediaColumns.DISPLAY_NAME, "a.txt");
        resolver
            .openOutputStream(resolver.insert(MediaStore.Downloads.EXTERNAL_CONTENT_URI, values))
            .close();
        for (Uri table :
            new Uri[] {
              MediaStore.Downloads.EXTERNAL_CONTENT_URI,
              MediaStore.Images.Media.EXTERNAL_CONTENT_URI,
              ContactsContract.Contacts.CONTENT_URI,
              CalendarContract.Events.CONTENT_URI
            }) {
          try (Cursor rows = resolver.query(table, new String[] {"_id"}, null, null, null)) {
            log(rows.getCount());
          }
        }
        break;
      case "libcore":
        log("\u00e9".matches("(?#a letter)\\w"));
        log(
            Settings.Secure.getString(activity.getContentResolver(), Settings.Secure.ANDROID_ID)
                .length());
        log(new StatFs(activity.getFilesDir().getPath()).getAvailableBytes() > 0);
        log(Class.forName("org.apache.http.HttpVersion").getField("HTTP_1_1").get(null));
        ClassLoader other = new DexClassLoader(activity.getPackageCodePath(), null, null, null);
        log(other.loadClass(Job.class.getName()) != Job.class);
        break;
      case "missingClass":
        throw new IllegalStateException(new ClassNotFoundException("com.example.Forgotten"));
      default:
        return false;
    }
    return true;
  }
}

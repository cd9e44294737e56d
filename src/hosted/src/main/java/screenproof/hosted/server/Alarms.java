package screenproof.hosted.server;

import android.app.AlarmManager;
import android.app.IAlarmCompleteListener;
import android.app.IAlarmListener;
import android.app.IAlarmManager;
import android.app.PendingIntent;
import android.os.SystemClock;
import android.os.WorkSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import screenproof.hosted.framework.SpecialAccess;

/** Answers {@code AlarmManager}. An alarm outlives the app's process, and starts it again. */
final class Alarms extends IAlarmManager.Default {
  /** From AlarmManagerService's constants. */
  private static final long LEAST_DELAY_MILLIS = 5000;

  private static final long LEAST_INTERVAL_MILLIS = 60_000;

  private final SystemServer system;

  /** {@code timeOfDay} is when it is due, or 0 if it counts the time since the boot. */
  private record Alarm(Runnable timer, long timeOfDay, long interval) {}

  /** By the sender or the listener that each goes to. */
  private final Map<Object, Alarm> pending = new HashMap<>();

  Alarms(SystemServer system) {
    this.system = system;
  }

  @Override
  public void set(
      String caller,
      int type,
      long time,
      long window,
      long interval,
      int flags,
      PendingIntent operation,
      IAlarmListener listener,
      String tag,
      WorkSource source,
      AlarmManager.AlarmClockInfo clock) {
    boolean isTimeOfDay = type == AlarmManager.RTC || type == AlarmManager.RTC_WAKEUP;
    long delay = time - (isTimeOfDay ? System.currentTimeMillis() : SystemClock.elapsedRealtime());
    Object target = operation != null ? operation.getTarget() : listener;
    InstalledApp app = system.runningApp();
    if (window == AlarmManager.WINDOW_EXACT
        && listener == null
        && !canScheduleExactAlarms(caller)
        && app.targetSdk() >= android.os.Build.VERSION_CODES.S) {
      throw new SecurityException(
          "Caller "
              + caller
              + " needs to hold android.permission.SCHEDULE_EXACT_ALARM or"
              + " android.permission.USE_EXACT_ALARM to set exact alarms.");
    }
    SystemServer.change(
        () -> schedule(target, Math.max(LEAST_DELAY_MILLIS, delay), interval, isTimeOfDay));
  }

  @Override
  public void remove(PendingIntent operation, IAlarmListener listener) {
    SystemServer.change(() -> cancel(operation != null ? operation.getTarget() : listener));
  }

  @Override
  public void removeAll(String caller) {
    SystemServer.change(() -> forget(target -> true));
  }

  @Override
  public boolean canScheduleExactAlarms(String name) {
    return SpecialAccess.has(SpecialAccess.EXACT_ALARMS);
  }

  @Override
  public boolean hasScheduleExactAlarm(String name, int user) {
    return SpecialAccess.has(SpecialAccess.EXACT_ALARMS);
  }

  /** A listener dies with its process. */
  void onProcessDied(boolean wasStopped) {
    forget(target -> wasStopped || target instanceof IAlarmListener);
  }

  /** An alarm for a time of day follows the clock. */
  void onTimeChanged() {
    Map.copyOf(pending)
        .forEach(
            (target, alarm) -> {
              if (alarm.timeOfDay != 0) {
                schedule(
                    target,
                    Math.max(0, alarm.timeOfDay - System.currentTimeMillis()),
                    alarm.interval,
                    true);
              }
            });
  }

  private void forget(Predicate<Object> which) {
    List.copyOf(pending.keySet()).stream().filter(which).forEach(this::cancel);
  }

  private void cancel(Object target) {
    Alarm alarm = pending.remove(target);
    if (alarm != null) {
      system.timers.cancel(alarm.timer);
    }
  }

  private void schedule(Object target, long delay, long interval, boolean isTimeOfDay) {
    cancel(target);
    Runnable timer =
        system.timers.after(
            delay,
            () -> {
              pending.remove(target);
              if (interval > 0) {
                schedule(target, Math.max(LEAST_INTERVAL_MILLIS, interval), interval, isTimeOfDay);
              }
              if (target instanceof IAlarmListener listener) {
                system
                    .oneWay(IAlarmListener.class, listener)
                    .doAlarm(new IAlarmCompleteListener.Default());
              } else {
                system.whenRunning(
                    () ->
                        system.pendingIntents.send((PendingIntents.Sender) target, 0, null, null));
              }
            });
    pending.put(
        target, new Alarm(timer, isTimeOfDay ? System.currentTimeMillis() + delay : 0, interval));
  }
}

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

/** Answers {@code AlarmManager}. An alarm outlives the app's process, and starts it again. */
final class Alarms extends IAlarmManager.Default {
  /** From AlarmManagerService's constants. */
  private static final long LEAST_DELAY_MILLIS = 5000;

  private static final long LEAST_INTERVAL_MILLIS = 60_000;

  private final SystemServer system;

  /** By the sender or the listener that each goes to. */
  private final Map<Object, Runnable> pending = new HashMap<>();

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
    SystemServer.change(() -> schedule(target, Math.max(LEAST_DELAY_MILLIS, delay), interval));
  }

  @Override
  public void remove(PendingIntent operation, IAlarmListener listener) {
    SystemServer.change(
        () ->
            system.timers.cancel(
                pending.remove(operation != null ? operation.getTarget() : listener)));
  }

  @Override
  public void removeAll(String caller) {
    SystemServer.change(() -> forget(target -> true));
  }

  @Override
  public boolean canScheduleExactAlarms(String name) {
    return true;
  }

  @Override
  public boolean hasScheduleExactAlarm(String name, int user) {
    return true;
  }

  /** A listener dies with its process. */
  void onProcessDied(boolean wasStopped) {
    forget(target -> wasStopped || target instanceof IAlarmListener);
  }

  private void forget(Predicate<Object> which) {
    List.copyOf(pending.keySet()).stream()
        .filter(which)
        .forEach(target -> system.timers.cancel(pending.remove(target)));
  }

  private void schedule(Object target, long delay, long interval) {
    system.timers.cancel(
        pending.put(
            target,
            system.timers.after(
                delay,
                () -> {
                  pending.remove(target);
                  if (interval > 0) {
                    schedule(target, Math.max(LEAST_INTERVAL_MILLIS, interval), interval);
                  }
                  if (target instanceof IAlarmListener listener) {
                    system
                        .oneWay(IAlarmListener.class, listener)
                        .doAlarm(new IAlarmCompleteListener.Default());
                  } else {
                    system.whenRunning(
                        () ->
                            system.pendingIntents.send(
                                (PendingIntents.Sender) target, 0, null, null));
                  }
                })));
  }
}

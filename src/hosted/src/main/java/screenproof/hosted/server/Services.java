package screenproof.hosted.server;

import android.app.ActivityManager;
import android.app.IServiceConnection;
import android.app.Notification;
import android.app.RemoteServiceException;
import android.app.ServiceStartArgs;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ParceledListSlice;
import android.content.pm.ServiceInfo;
import android.content.res.CompatibilityInfo;
import android.os.Binder;
import android.os.Build;
import android.os.IBinder;
import android.os.RemoteException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import screenproof.hosted.runtime.AppProcess;

/** The app's started and bound services. */
final class Services {
  private static final class Binding {
    final Set<IServiceConnection> clients = new LinkedHashSet<>();
    boolean requested;
    boolean published;
    IBinder binder;
  }

  private static final class Record {
    final IBinder token = new Binder();
    final Map<Intent.FilterComparison, Binding> bindings = new LinkedHashMap<>();
    final Set<IServiceConnection> keptAliveBy = new HashSet<>();
    ServiceInfo info;
    boolean created;
    boolean started;
    int lastStartId;

    /** Set while it owes a call of {@code startForeground}. */
    Runnable foregroundTimer;

    int notification;
  }

  /** ActivityManagerConstants' mServiceStartForegroundTimeoutMs. */
  private static final long FOREGROUND_MILLIS = 30_000;

  private final SystemServer system;
  private final Map<ComponentName, Record> records = new LinkedHashMap<>();

  Services(SystemServer system) {
    this.system = system;
  }

  ComponentName start(Intent intent, boolean foreground) throws RemoteException {
    Record record = resolve(intent);
    if (record == null) {
      return null;
    }
    record.started = true;
    if (foreground && record.notification == 0 && record.foregroundTimer == null) {
      record.foregroundTimer =
          system.timers.after(FOREGROUND_MILLIS, () -> crashIfNotInForeground(record));
    }
    update(record);
    system.process.scheduleServiceArgs(
        record.token,
        new ParceledListSlice<>(
            List.of(
                new ServiceStartArgs(
                    false, ++record.lastStartId, 0, SystemServer.copyOf(intent)))));
    return record.info.getComponentName();
  }

  /** An id of 0 ends it. */
  void setForeground(ComponentName name, int id, Notification notification) {
    Record record = records.get(name);
    if (record == null) {
      return;
    }
    String app = name.getPackageName();
    if (id == 0) {
      system.notifications.cancelNotificationWithTag(app, app, null, record.notification, 0);
    } else {
      TargetRules.checkForeground(system.runningApp(), record.info);
      system.timers.cancel(record.foregroundTimer);
      record.foregroundTimer = null;
      system.notifications.enqueueNotificationWithTag(app, app, null, id, notification, 0);
    }
    record.notification = id;
  }

  private void crashIfNotInForeground(Record record) throws RemoteException {
    if (record.foregroundTimer != null
        && system.runningApp().targetSdk() >= Build.VERSION_CODES.O) {
      system.process.scheduleCrash(
          "Context.startForegroundService() did not then call Service.startForeground(): "
              + record.info.name,
          RemoteServiceException.ForegroundServiceDidNotStartInTimeException.TYPE_ID,
          null);
    }
    system.timers.cancel(record.foregroundTimer);
    record.foregroundTimer = null;
  }

  /** A start id of -1 stops the service whatever was started since. */
  boolean stop(Intent intent, int startId) throws RemoteException {
    Record record = resolve(intent);
    if (record == null || !record.started || (startId >= 0 && startId != record.lastStartId)) {
      return false;
    }
    record.started = false;
    update(record);
    return true;
  }

  boolean bind(Intent intent, IServiceConnection client, boolean create) throws RemoteException {
    Record record = resolve(intent);
    if (record == null) {
      return false;
    }
    Binding binding =
        record.bindings.computeIfAbsent(
            new Intent.FilterComparison(SystemServer.copyOf(intent)), unused -> new Binding());
    binding.clients.add(client);
    if (create) {
      record.keptAliveBy.add(client);
    }
    if (binding.published) {
      system
          .oneWay(IServiceConnection.class, client)
          .connected(record.info.getComponentName(), binding.binder, false);
    }
    update(record);
    return true;
  }

  void publish(IBinder token, Intent intent, IBinder binder) throws RemoteException {
    for (Record record : records.values()) {
      Binding binding =
          record.token == token ? record.bindings.get(new Intent.FilterComparison(intent)) : null;
      if (binding != null) {
        binding.published = true;
        binding.binder = binder;
        for (IServiceConnection client : binding.clients) {
          system
              .oneWay(IServiceConnection.class, client)
              .connected(record.info.getComponentName(), binder, false);
        }
      }
    }
  }

  void unbind(IServiceConnection client) throws RemoteException {
    for (Record record : records.values()) {
      for (Map.Entry<Intent.FilterComparison, Binding> entry : record.bindings.entrySet()) {
        Binding binding = entry.getValue();
        if (binding.clients.remove(client) && binding.clients.isEmpty() && binding.requested) {
          system.process.scheduleUnbindService(record.token, entry.getKey().getIntent());
        }
      }
      record.keptAliveBy.remove(client);
      update(record);
    }
  }

  List<ActivityManager.RunningServiceInfo> running() {
    List<ActivityManager.RunningServiceInfo> running = new ArrayList<>();
    records.forEach(
        (name, record) -> {
          if (record.created) {
            ActivityManager.RunningServiceInfo info = new ActivityManager.RunningServiceInfo();
            info.service = name;
            info.started = record.started;
            info.process = name.getPackageName();
            running.add(info);
          }
        });
    return running;
  }

  void clear() {
    records.values().forEach(record -> system.timers.cancel(record.foregroundTimer));
    records.clear();
  }

  /** A service exists while it is started, or bound with {@code BIND_AUTO_CREATE}. */
  private void update(Record record) throws RemoteException {
    boolean needed = record.started || !record.keptAliveBy.isEmpty();
    if (needed && !record.created) {
      system.process.scheduleCreateService(
          record.token,
          record.info,
          CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO,
          ActivityManager.PROCESS_STATE_TOP);
    } else if (!needed && record.created) {
      crashIfNotInForeground(record);
      setForeground(record.info.getComponentName(), 0, null);
      system.process.scheduleStopService(record.token);
      record.bindings.clear();
      record.lastStartId = 0;
    }
    record.created = needed;
    for (Map.Entry<Intent.FilterComparison, Binding> entry : record.bindings.entrySet()) {
      if (needed && !entry.getValue().requested) {
        entry.getValue().requested = true;
        system.process.scheduleBindService(
            record.token, entry.getKey().getIntent(), false, ActivityManager.PROCESS_STATE_TOP, 0);
      }
    }
  }

  private Record resolve(Intent intent) {
    for (ServiceInfo info : system.packages.servicesFor(intent)) {
      if (info.packageName.equals(AppProcess.currentPackage())) {
        Record record = records.computeIfAbsent(info.getComponentName(), unused -> new Record());
        record.info = info;
        return record;
      }
    }
    return null;
  }
}

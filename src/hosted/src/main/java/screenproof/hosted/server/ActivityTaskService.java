package screenproof.hosted.server;

import android.app.ActivityManager;
import android.app.IActivityClientController;
import android.app.IActivityTaskManager;
import android.app.IApplicationThread;
import android.app.ProfilerInfo;
import android.content.IIntentSender;
import android.content.Intent;
import android.content.pm.ConfigurationInfo;
import android.content.res.Configuration;
import android.os.Bundle;
import android.os.IBinder;
import java.util.List;

/** Answers {@code ActivityTaskManager}. */
final class ActivityTaskService extends IActivityTaskManager.Default {
  private final SystemServer system;

  ActivityTaskService(SystemServer system) {
    this.system = system;
  }

  @Override
  public IActivityClientController getActivityClientController() {
    return system.activityClient;
  }

  @Override
  public int startActivity(
      IApplicationThread caller,
      String callerPackage,
      String feature,
      Intent intent,
      String type,
      IBinder resultTo,
      String who,
      int requestCode,
      int flags,
      ProfilerInfo profiler,
      Bundle options) {
    return SystemServer.query(() -> system.starter.start(intent, type, resultTo, who, requestCode));
  }

  @Override
  public int startActivityAsUser(
      IApplicationThread caller,
      String callerPackage,
      String feature,
      Intent intent,
      String type,
      IBinder resultTo,
      String who,
      int requestCode,
      int flags,
      ProfilerInfo profiler,
      Bundle options,
      int user) {
    return SystemServer.query(() -> system.starter.start(intent, type, resultTo, who, requestCode));
  }

  @Override
  public int startActivities(
      IApplicationThread caller,
      String callerPackage,
      String feature,
      Intent[] intents,
      String[] types,
      IBinder resultTo,
      Bundle options,
      int user) {
    return SystemServer.query(
        () -> {
          int result = ActivityManager.START_SUCCESS;
          for (int i = 0; i < intents.length && result >= 0; i++) {
            result = system.starter.start(intents[i], null, null, -1);
          }
          return result;
        });
  }

  @Override
  public int startActivityIntentSender(
      IApplicationThread caller,
      IIntentSender target,
      IBinder allowlist,
      Intent fillIn,
      String type,
      IBinder resultTo,
      String who,
      int requestCode,
      int mask,
      int values,
      Bundle options) {
    return SystemServer.query(
        () ->
            system.starter.start(
                ((PendingIntents.Sender) target).intentWith(fillIn), resultTo, who, requestCode));
  }

  @Override
  public List<ActivityManager.RunningTaskInfo> getTasks(
      int max, boolean onlyVisible, boolean keepExtras, int display) {
    return SystemServer.query(
        () -> {
          List<ActivityRecord> running = system.task.running();
          if (running.isEmpty()) {
            return List.of();
          }
          ActivityManager.RunningTaskInfo info = new ActivityManager.RunningTaskInfo();
          info.id = info.taskId = system.task.id();
          info.baseActivity = running.get(0).component;
          info.baseIntent = new Intent(running.get(0).intent);
          info.topActivity = system.task.top().component;
          info.numActivities = running.size();
          return List.of(info);
        });
  }

  @Override
  public List<IBinder> getAppTasks(String caller) {
    return List.of();
  }

  @Override
  public ConfigurationInfo getDeviceConfigurationInfo() {
    ConfigurationInfo info = new ConfigurationInfo();
    info.reqTouchScreen = Configuration.TOUCHSCREEN_FINGER;
    info.reqGlEsVersion = 0x20000;
    return info;
  }
}

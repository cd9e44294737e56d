package screenproof.hosted.server;

import android.app.Activity;
import android.app.IActivityClientController;
import android.app.IRequestFinishCallback;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Bundle;
import android.os.IBinder;
import android.os.Parcel;
import android.os.PersistableBundle;
import android.os.RemoteException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** What an activity tells or asks the system about itself. */
final class ActivityClient extends IActivityClientController.Default {
  private final SystemServer system;

  ActivityClient(SystemServer system) {
    this.system = system;
  }

  @Override
  public void activityPaused(IBinder token) {
    edit(
        token,
        record ->
            record.state =
                record.state == ActivityRecord.State.PAUSING
                    ? ActivityRecord.State.PAUSED
                    : record.state);
  }

  @Override
  public void activityIdle(IBinder token, Configuration config, boolean stopProfiling) {
    edit(token, record -> record.idle = true);
  }

  @Override
  public void activityDestroyed(IBinder token) {
    edit(token, system.task::onDestroyed);
  }

  @Override
  public void activityStopped(
      IBinder token, Bundle state, PersistableBundle persistent, CharSequence description) {
    Parcel saved = TargetRules.flatten(system.runningApp(), state);
    SystemServer.change(
        () -> {
          ActivityRecord record = system.task.find(token);
          if (record != null) {
            system.task.onStopped(record, saved);
          }
        });
  }

  @Override
  public boolean finishActivity(IBinder token, int resultCode, Intent data, int finishTask) {
    return edit(
        token,
        record -> {
          system.task.finish(record, resultCode, data);
          if (finishTask == Activity.FINISH_TASK_WITH_ACTIVITY) {
            system.task.running().forEach(this::cancel);
          }
        });
  }

  @Override
  public boolean finishActivityAffinity(IBinder token) {
    return edit(
        token,
        record ->
            List.copyOf(system.task.stack.subList(0, system.task.stack.indexOf(record) + 1))
                .forEach(this::cancel));
  }

  @Override
  public void finishSubActivity(IBinder token, String who, int requestCode) {
    edit(
        token,
        record ->
            system.task.running().stream()
                .filter(
                    started ->
                        new ActivityRecord.Caller(record, who, requestCode).equals(started.caller))
                .forEach(this::cancel));
  }

  /**
   * The system takes Back on a task's root: a launcher activity moves to the back, others finish.
   */
  @Override
  public void onBackPressed(IBinder token, IRequestFinishCallback callback) throws RemoteException {
    if (ask(
        token,
        false,
        record -> isRoot(record) && record.intent.hasCategory(Intent.CATEGORY_LAUNCHER))) {
      moveActivityTaskToBack(token, true);
    } else {
      callback.requestFinish();
    }
  }

  @Override
  public boolean moveActivityTaskToBack(IBinder token, boolean nonRoot) {
    if (!ask(token, false, record -> nonRoot || isRoot(record))) {
      return false;
    }
    SystemServer.change(
        () -> system.task.show(system.display.isSplit() ? Task.Front.SETTINGS : Task.Front.HOME));
    return true;
  }

  @Override
  public boolean shouldUpRecreateTask(IBinder token, String affinity) {
    return ask(
        token,
        true,
        record ->
            isRoot(record)
                && system.task.running().size() == 1
                && !record.intent.hasCategory(Intent.CATEGORY_LAUNCHER));
  }

  @Override
  public boolean navigateUpTo(
      IBinder token, Intent parent, String type, int resultCode, Intent data) {
    return SystemServer.query(
        () -> {
          ActivityRecord record = system.task.find(token);
          boolean found =
              system.task.running().stream()
                  .anyMatch(
                      other -> other != record && other.component.equals(parent.getComponent()));
          if (record != null) {
            system.task.finish(record, resultCode, data);
          }
          if (found) {
            system.starter.start(
                new Intent(parent).addFlags(Intent.FLAG_ACTIVITY_CLEAR_TOP), null, null, -1);
          }
          system.task.update();
          return found;
        });
  }

  @Override
  public int getTaskForActivity(IBinder token, boolean onlyRoot) {
    return ask(token, -1, record -> onlyRoot && !isRoot(record) ? -1 : system.task.id());
  }

  @Override
  public boolean isTopOfTask(IBinder token) {
    return ask(token, false, record -> record == system.task.top());
  }

  @Override
  public boolean willActivityBeVisible(IBinder token) {
    return ask(token, false, record -> !record.finishing);
  }

  @Override
  public ComponentName getCallingActivity(IBinder token) {
    return ask(
        token, null, record -> record.caller == null ? null : record.caller.activity().component);
  }

  @Override
  public String getCallingPackage(IBinder token) {
    ComponentName caller = getCallingActivity(token);
    return caller == null ? null : caller.getPackageName();
  }

  @Override
  public Configuration getTaskConfiguration(IBinder token) {
    return ask(token, null, record -> system.task.configuration());
  }

  @Override
  public void setRequestedOrientation(IBinder token, int orientation) {
    edit(token, record -> record.orientation = orientation);
  }

  @Override
  public int getRequestedOrientation(IBinder token) {
    return ask(token, ActivityInfo.SCREEN_ORIENTATION_UNSPECIFIED, record -> record.orientation);
  }

  @Override
  public boolean convertFromTranslucent(IBinder token) {
    return edit(token, record -> record.opaque = true);
  }

  @Override
  public boolean convertToTranslucent(IBinder token, Bundle options) {
    return edit(token, record -> record.opaque = false);
  }

  private boolean isRoot(ActivityRecord record) {
    return system.task.stack.stream()
            .filter(other -> other == record || !other.finishing)
            .findFirst()
            .orElse(null)
        == record;
  }

  private void cancel(ActivityRecord record) {
    system.task.finish(record, Activity.RESULT_CANCELED, null);
  }

  private <T> T ask(IBinder token, T unknown, Function<ActivityRecord, T> question) {
    return SystemServer.query(
        () -> {
          ActivityRecord record = system.task.find(token);
          return record == null ? unknown : question.apply(record);
        });
  }

  private boolean edit(IBinder token, Consumer<ActivityRecord> edit) {
    return SystemServer.query(
        () -> {
          ActivityRecord record = system.task.find(token);
          if (record != null) {
            edit.accept(record);
            system.task.update();
          }
          return record != null;
        });
  }
}

package screenproof.hosted.server;

import android.app.Activity;
import android.app.ActivityManager;
import android.app.ResultInfo;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.PackageManager;
import android.os.IBinder;
import android.os.RemoteException;
import com.android.internal.content.ReferrerIntent;

/** Decides what starting an intent does to the back stack: launch modes, flags and results. */
public final class ActivityStarter {
  private final SystemServer system;

  ActivityStarter(SystemServer system) {
    this.system = system;
  }

  /** Starts an activity from outside the app, and returns an {@code ActivityManager.START} code. */
  public int startFromShell(Intent intent, ActivityInfo info) throws RemoteException {
    Task task = system.task;
    boolean resumesTask =
        task.top() != null
            && (intent.getFlags() & Intent.FLAG_ACTIVITY_CLEAR_TASK) == 0
            && (intent.hasCategory(Intent.CATEGORY_LAUNCHER)
                || intent.filterEquals(task.running().get(0).intent));
    task.front = Task.Front.APP;
    if (resumesTask) {
      if (info.launchMode >= ActivityInfo.LAUNCH_SINGLE_TASK) {
        reuseExisting(new ActivityRecord(intent, info, null, true));
      } else if ((task.running().get(0).info.flags & ActivityInfo.FLAG_CLEAR_TASK_ON_LAUNCH) != 0) {
        task.finishAbove(task.running().get(0));
      }
      task.update();
      return ActivityManager.START_TASK_TO_FRONT;
    }
    return start(
        new Intent(intent)
            .setComponent(info.getComponentName())
            .addFlags(Intent.FLAG_ACTIVITY_NEW_TASK),
        null,
        null,
        -1);
  }

  int start(Intent intent, IBinder from, String who, int requestCode) throws RemoteException {
    return start(intent, intent.getType(), from, who, requestCode);
  }

  /** {@code type} is the intent's own, or what its data's provider says. */
  int start(Intent original, String type, IBinder from, String who, int requestCode)
      throws RemoteException {
    Task task = system.task;
    Intent intent = SystemServer.copyOf(original);
    ActivityRecord source = task.find(from);
    ActivityRecord record = resolve(intent, type);
    if (record == null) {
      return intent.getComponent() == null
          ? ActivityManager.START_INTENT_NOT_RESOLVED
          : ActivityManager.START_CLASS_NOT_FOUND;
    }
    if (source != null && requestCode >= 0 && has(intent, Intent.FLAG_ACTIVITY_NEW_TASK)) {
      source.results.add(new ResultInfo(who, requestCode, Activity.RESULT_CANCELED, null));
    } else if (source != null && requestCode >= 0) {
      record.caller = new ActivityRecord.Caller(source, who, requestCode);
    } else if (source != null && has(intent, Intent.FLAG_ACTIVITY_FORWARD_RESULT)) {
      record.caller = source.caller;
      source.caller = null;
    }
    if (task.top() == null) {
      task.beginNew();
      task.front = Task.Front.APP;
    }
    if (!reuseExisting(record)) {
      task.stack.add(record);
    }
    if (record.screen != null && record.screen.hasNothingToAsk()) {
      task.closeSystemScreen(true);
    }
    task.update();
    return ActivityManager.START_SUCCESS;
  }

  /** Clears what the flags ask for. Returns whether a running activity got the intent instead. */
  private boolean reuseExisting(ActivityRecord record) {
    Task task = system.task;
    Intent intent = record.intent;
    if (record.screen != null) {
      return false;
    }
    if (has(intent, Intent.FLAG_ACTIVITY_CLEAR_TASK | Intent.FLAG_ACTIVITY_NEW_TASK)) {
      task.running().forEach(running -> task.finish(running, Activity.RESULT_CANCELED, null));
      return false;
    }
    ActivityRecord existing =
        task.running().stream()
            .filter(running -> running.component.equals(record.component))
            .reduce((lower, upper) -> upper)
            .orElse(null);
    if (existing == null) {
      return false;
    }
    boolean single = record.info.launchMode >= ActivityInfo.LAUNCH_SINGLE_TASK;
    boolean singleTop =
        single
            || record.info.launchMode == ActivityInfo.LAUNCH_SINGLE_TOP
            || has(intent, Intent.FLAG_ACTIVITY_SINGLE_TOP);
    if (single || has(intent, Intent.FLAG_ACTIVITY_CLEAR_TOP)) {
      task.finishAbove(existing);
      if (!singleTop) {
        task.finish(existing, Activity.RESULT_CANCELED, null);
        return false;
      }
    } else if (has(intent, Intent.FLAG_ACTIVITY_REORDER_TO_FRONT)) {
      task.stack.remove(existing);
      task.stack.add(existing);
    } else if (!singleTop || existing != task.top() || record.caller != null) {
      return false;
    }
    existing.newIntents.add(new ReferrerIntent(intent, record.info.packageName));
    return true;
  }

  private ActivityRecord resolve(Intent intent, String type) {
    InstalledApp app = system.runningApp();
    if (PackageManager.ACTION_REQUEST_PERMISSIONS.equals(intent.getAction())) {
      SystemScreen dialog =
          SystemScreen.permissionDialog(
              app, intent.getStringArrayExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES));
      return new ActivityRecord(intent, dialog.info(), dialog, false);
    }
    Intent query =
        intent.getComponent() == null
            ? new Intent(intent)
                .addCategory(Intent.CATEGORY_DEFAULT)
                .setDataAndType(intent.getData(), type)
            : intent;
    for (ActivityInfo info : system.packages.activitiesFor(query)) {
      boolean isNamed = intent.getComponent() != null || intent.getPackage() != null;
      if (info.packageName.equals(app.name())
          && (isNamed || TargetRules.takesImplicitIntents(app, info))) {
        app.startedActivities.add(info.name);
        return new ActivityRecord(
            intent.setComponent(info.getComponentName()), info, null, app.isOpaque(info));
      }
    }
    if (!SystemScreen.opensAnotherApp(intent)) {
      return null;
    }
    system.otherApps.note(intent);
    SystemScreen other = SystemScreen.otherApp(intent);
    return new ActivityRecord(intent, other.info(), other, true);
  }

  private static boolean has(Intent intent, int flags) {
    return (intent.getFlags() & flags) == flags;
  }
}

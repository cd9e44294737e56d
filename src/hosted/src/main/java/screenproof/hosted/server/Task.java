package screenproof.hosted.server;

import android.app.Activity;
import android.app.ActivityManager;
import android.app.ResultInfo;
import android.app.servertransaction.ActivityConfigurationChangeItem;
import android.app.servertransaction.ActivityLifecycleItem;
import android.app.servertransaction.ActivityRelaunchItem;
import android.app.servertransaction.ActivityResultItem;
import android.app.servertransaction.ConfigurationChangeItem;
import android.app.servertransaction.DestroyActivityItem;
import android.app.servertransaction.LaunchActivityItem;
import android.app.servertransaction.NewIntentItem;
import android.app.servertransaction.PauseActivityItem;
import android.app.servertransaction.ResumeActivityItem;
import android.app.servertransaction.StartActivityItem;
import android.app.servertransaction.StopActivityItem;
import android.app.servertransaction.TopResumedActivityChangeItem;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Binder;
import android.os.Bundle;
import android.os.IBinder;
import android.os.Parcel;
import android.os.RemoteException;
import android.util.MergedConfiguration;
import android.window.ActivityWindowInfo;
import java.util.ArrayList;
import java.util.List;
import screenproof.hosted.server.ActivityRecord.State;

/**
 * The app's back stack and the lifecycle of its activities.
 *
 * <p>The order is that of Android's {@code TaskFragment}: the resumed activity pauses, and says so,
 * before the next one resumes; what is covered stops or is destroyed once the new top is idle.
 */
public final class Task {
  /** What fills the display when it is not split. */
  public enum Front {
    HOME,
    APP,
    SETTINGS
  }

  public Front front = Front.HOME;

  /** Whether Settings, the only other app, has a task that could share the display. */
  public boolean settingsRunning;

  /** "Don't keep activities" of the developer options. */
  public boolean destroysStopped;

  final List<ActivityRecord> stack = new ArrayList<>();

  private final SystemServer system;
  private int id = 100;
  private Configuration configuration = new Configuration();
  private int configurationSequence;

  Task(SystemServer system) {
    this.system = system;
  }

  public int id() {
    return id;
  }

  public boolean isVisible() {
    return top() != null && (front == Front.APP || system.display.isSplit());
  }

  /** The activities that are not finishing, bottom first. */
  public List<ActivityRecord> running() {
    return stack.stream().filter(record -> !record.finishing).toList();
  }

  public ActivityRecord top() {
    List<ActivityRecord> running = running();
    return running.isEmpty() ? null : running.get(running.size() - 1);
  }

  /** A task can share the display if its root activity can. */
  public boolean isResizeable() {
    return top() != null && ActivityInfo.isResizeableMode(running().get(0).info.resizeMode);
  }

  /** Brings something to the front, which ends split-screen. */
  public void show(Front what) throws RemoteException {
    front = what;
    settingsRunning |= what == Front.SETTINGS;
    system.display.pane = -1;
    update();
  }

  ActivityRecord find(IBinder token) {
    return stack.stream().filter(record -> record.token == token).findFirst().orElse(null);
  }

  /** Marks an activity as finishing and queues its result. The caller updates. */
  void finish(ActivityRecord record, int resultCode, Intent data) {
    if (record.finishing) {
      return;
    }
    record.finishing = true;
    if (record.caller != null) {
      record
          .caller
          .activity()
          .results
          .add(
              new ResultInfo(
                  record.caller.who(),
                  record.caller.requestCode(),
                  resultCode,
                  SystemServer.copyOf(data)));
    }
    if (record.state == State.NEW) {
      stack.remove(record);
    }
  }

  void finishAbove(ActivityRecord record) {
    List<ActivityRecord> running = running();
    for (ActivityRecord above : running.subList(running.indexOf(record) + 1, running.size())) {
      finish(above, Activity.RESULT_CANCELED, null);
    }
  }

  /** Closes the system's screen on top, as its button or Back does. */
  public void closeSystemScreen(boolean accepted) throws RemoteException {
    ActivityRecord record = top();
    Intent data = record.screen.close(accepted);
    finish(record, data == null ? Activity.RESULT_CANCELED : Activity.RESULT_OK, data);
    update();
  }

  /** If the task stays, so do the activities that have saved their state, or have yet to start. */
  void onProcessDied(boolean taskStays) {
    stack.removeIf(
        record ->
            !taskStays
                || record.finishing
                || record.screen != null
                || (record.savedState == null && record.state != State.NEW));
    stack.forEach(ActivityRecord::forgetInstance);
    if (stack.isEmpty()) {
      onEmptied();
    }
  }

  void onStopped(ActivityRecord record, Parcel state) throws RemoteException {
    if (record.state != State.STOPPED) {
      return;
    }
    record.savedState = state;
    if (destroysStopped) {
      // The app reports back only for an activity that finishes.
      record.forgetInstance();
      system.send(DestroyActivityItem.obtain(record.token, false));
    }
  }

  void onDestroyed(ActivityRecord record) {
    stack.remove(record);
  }

  private void onEmptied() {
    if (front == Front.APP) {
      front = system.display.isSplit() ? Front.SETTINGS : Front.HOME;
    }
    system.display.pane = -1;
    system.display.requestedOrientation = ActivityInfo.SCREEN_ORIENTATION_UNSPECIFIED;
  }

  void beginNew() {
    id++;
  }

  /** The process's configuration as it should be now. */
  Configuration configuration() {
    Configuration next = system.display.configuration(system.runningApp().targetSdk());
    next.seq = configuration.seq;
    if (!next.equals(configuration)) {
      next.seq = ++configurationSequence;
      configuration = next;
    }
    return new Configuration(configuration);
  }

  MergedConfiguration mergedConfiguration() {
    Configuration global = configuration();
    Configuration window = system.display.windowConfiguration(system.runningApp().targetSdk());
    window.seq = global.seq;
    return new MergedConfiguration(global, window);
  }

  /** Takes every activity one step towards the state that the stack calls for. */
  public void update() throws RemoteException {
    if (top() == null) {
      onEmptied();
    }
    ActivityRecord top = isVisible() ? top() : null;
    if (top != null && top.screen == null && top.opaque) {
      system.display.requestedOrientation = top.orientation;
      system.display.targetSdk = top.info.applicationInfo.targetSdkVersion;
    }
    if (top == null || top.screen != null) {
      system.keyboard.clear();
    }
    if (system.process == null) {
      return;
    }
    int sequence = configuration.seq;
    if (configuration().seq != sequence) {
      system.displayService.reportChange();
      system.send(ConfigurationChangeItem.obtain(configuration(), Context.DEVICE_ID_DEFAULT));
    }
    for (ActivityRecord record : stack) {
      if (record.state == State.RESUMED && record != top) {
        record.state = State.PAUSING;
        system.send(
            TopResumedActivityChangeItem.obtain(record.token, false),
            PauseActivityItem.obtain(
                record.token, record.finishing, !record.finishing, false, false));
      }
    }
    if (stack.stream().noneMatch(record -> record.state == State.PAUSING)) {
      showVisible(top);
      if (top == null || top.screen != null || top.idle) {
        retireCovered();
      }
    }
    system.windows.refresh();
  }

  private void showVisible(ActivityRecord top) throws RemoteException {
    boolean covered = top == null;
    for (int i = stack.size() - 1; i >= 0; i--) {
      ActivityRecord record = stack.get(i);
      record.visible = !covered && !record.finishing;
      system.windows.reportVisibility(record);
      if (record.visible && record.screen == null) {
        bringUp(record, record == top);
      }
      covered |= record.visible && record.opaque;
    }
  }

  private void bringUp(ActivityRecord record, boolean resume) throws RemoteException {
    IBinder token = record.token;
    MergedConfiguration next = mergedConfiguration();
    State before = record.state;

    Bundle savedState = before == State.NEW ? record.takeSavedState() : null;
    record.savedState = null;
    ActivityLifecycleItem target =
        resume ? ResumeActivityItem.obtain(token, true, false) : PauseActivityItem.obtain(token);
    record.state = resume ? State.RESUMED : State.PAUSED;
    if (before == State.NEW) {
      record.configuration = next;
      system.send(
          LaunchActivityItem.obtain(
              token,
              new Intent(record.intent),
              System.identityHashCode(record),
              record.info,
              next.getGlobalConfiguration(),
              next.getOverrideConfiguration(),
              Context.DEVICE_ID_DEFAULT,
              record.info.packageName,
              null,
              ActivityManager.PROCESS_STATE_TOP,
              savedState,
              null,
              ActivityRecord.take(record.results),
              ActivityRecord.take(record.newIntents),
              null,
              true,
              null,
              new Binder(),
              system.activityClient,
              new Binder(),
              false,
              null,
              null,
              new ActivityWindowInfo()),
          target);
    } else if (!next.equals(record.configuration)
        && record.mustRelaunchFor(next.getMergedConfiguration())) {
      int changes =
          record.configuration.getMergedConfiguration().diff(next.getMergedConfiguration());
      record.configuration = next;
      system.send(
          ActivityRelaunchItem.obtain(
              token,
              ActivityRecord.take(record.results),
              ActivityRecord.take(record.newIntents),
              changes,
              next,
              false,
              new ActivityWindowInfo()),
          target);
    } else {
      if (!next.equals(record.configuration)) {
        record.configuration = next;
        system.send(
            ActivityConfigurationChangeItem.obtain(
                token, next.getOverrideConfiguration(), new ActivityWindowInfo()));
      }
      if (resume) {
        deliverPending(record);
      }
      if (resume ? before != State.RESUMED : before == State.STOPPED) {
        system.send(resume ? target : StartActivityItem.obtain(token, null));
      }
    }
    if (resume && before != State.RESUMED) {
      record.idle = false;
      system.send(TopResumedActivityChangeItem.obtain(token, true));
    }
  }

  private void deliverPending(ActivityRecord record) throws RemoteException {
    if (!record.results.isEmpty()) {
      system.send(ActivityResultItem.obtain(record.token, ActivityRecord.take(record.results)));
    }
    if (!record.newIntents.isEmpty()) {
      system.send(NewIntentItem.obtain(record.token, ActivityRecord.take(record.newIntents), true));
    }
  }

  private void retireCovered() throws RemoteException {
    for (ActivityRecord record : List.copyOf(stack)) {
      if (!record.visible && record.state == State.PAUSED && record.keepsNoHistory()) {
        finish(record, Activity.RESULT_CANCELED, null);
      }
      if (record.finishing && record.state != State.DESTROYING) {
        record.state = State.DESTROYING;
        system.send(DestroyActivityItem.obtain(record.token, true));
      } else if (!record.visible && record.state == State.PAUSED) {
        record.state = State.STOPPED;
        system.send(StopActivityItem.obtain(record.token));
      }
    }
  }
}

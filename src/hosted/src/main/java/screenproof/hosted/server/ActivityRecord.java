package screenproof.hosted.server;

import android.app.ResultInfo;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Binder;
import android.os.Bundle;
import android.os.IBinder;
import android.os.Parcel;
import android.util.MergedConfiguration;
import com.android.internal.content.ReferrerIntent;
import java.util.ArrayList;
import java.util.List;

/** One entry of the back stack: an activity of the app, or a screen of the system over it. */
public final class ActivityRecord {
  enum State {
    NEW,
    RESUMED,
    PAUSING,
    PAUSED,
    STOPPED,
    DESTROYING
  }

  /** Who waits for an activity's result. */
  record Caller(ActivityRecord activity, String who, int requestCode) {}

  public final ComponentName component;

  /** Null for the app's own activities. */
  public final SystemScreen screen;

  final IBinder token = new Binder();
  final Intent intent;
  final ActivityInfo info;
  final List<ResultInfo> results = new ArrayList<>();
  final List<ReferrerIntent> newIntents = new ArrayList<>();

  State state = State.NEW;
  Caller caller;
  boolean opaque;
  boolean visible = true;
  boolean finishing;
  boolean idle;
  int orientation;

  /** What it saved when it last stopped, or null if it has been shown since. */
  Parcel savedState;

  /** What the activity was last told: its process's configuration, and its window's part of it. */
  MergedConfiguration configuration;

  ActivityRecord(Intent intent, ActivityInfo info, SystemScreen screen, boolean opaque) {
    this.component = info.getComponentName();
    this.intent = intent;
    this.info = info;
    this.screen = screen;
    this.opaque = opaque;
    this.orientation = info.screenOrientation;
  }

  /**
   * Whether the activity must be made again for a configuration, as it handles only some changes.
   */
  boolean mustRelaunchFor(Configuration next) {
    int changes = configuration.getMergedConfiguration().diff(next);
    return (changes & ~(info.getRealConfigChanged() | ActivityInfo.CONFIG_WINDOW_CONFIGURATION))
        != 0;
  }

  /** Null for a first start. */
  Bundle takeSavedState() {
    Parcel saved = savedState;
    savedState = null;
    if (saved == null) {
      return null;
    }
    saved.setDataPosition(0);
    return saved.readBundle();
  }

  /** Makes it an entry whose activity has yet to be created. */
  void forgetInstance() {
    state = State.NEW;
    idle = false;
  }

  boolean keepsNoHistory() {
    return (intent.getFlags() & Intent.FLAG_ACTIVITY_NO_HISTORY) != 0
        || (info.flags & ActivityInfo.FLAG_NO_HISTORY) != 0;
  }

  /** Hands over what has queued up; the framework expects null for nothing. */
  static <T> List<T> take(List<T> pending) {
    List<T> taken = pending.isEmpty() ? null : new ArrayList<>(pending);
    pending.clear();
    return taken;
  }
}

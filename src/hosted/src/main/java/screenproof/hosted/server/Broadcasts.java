package screenproof.hosted.server;

import android.app.Activity;
import android.app.ActivityManager;
import android.content.IIntentReceiver;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.os.BatteryManager;
import android.os.Build;
import android.os.Bundle;
import android.os.RemoteException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import screenproof.hosted.runtime.AppProcess;

/** Delivers broadcasts to the app's receivers: at once, or one by one when they are ordered. */
public final class Broadcasts {
  /** What an ordered broadcast passes from one receiver to the next. */
  record Result(int code, String data, Bundle extras) {}

  /** A registered receiver, or one from the manifest. */
  private record Target(IIntentReceiver registered, IntentFilter filter, ActivityInfo declared) {}

  private static final class Ordered {
    Intent intent;
    Deque<Target> remaining;
    IIntentReceiver resultTo;
    Result result;
  }

  private final SystemServer system;
  private final List<Target> registered = new ArrayList<>();

  /** The first one is with a receiver now. */
  private final Deque<Ordered> queue = new ArrayDeque<>();

  Broadcasts(SystemServer system) {
    this.system = system;
  }

  /** Returns the sticky broadcast that the filter matches, if there is one. */
  Intent register(IIntentReceiver receiver, IntentFilter filter) throws RemoteException {
    Intent sticky =
        !filter.hasAction(Intent.ACTION_BATTERY_CHANGED)
            ? null
            : new Intent(Intent.ACTION_BATTERY_CHANGED)
                .putExtra(BatteryManager.EXTRA_LEVEL, 100)
                .putExtra(BatteryManager.EXTRA_SCALE, 100)
                .putExtra(BatteryManager.EXTRA_PRESENT, true)
                .putExtra(BatteryManager.EXTRA_STATUS, BatteryManager.BATTERY_STATUS_FULL);
    if (receiver != null) {
      Target target = new Target(receiver, filter, null);
      registered.add(target);
      if (sticky != null) {
        deliver(target, sticky, false, new Result(0, null, null));
      }
    }
    return sticky;
  }

  void unregister(IIntentReceiver receiver) {
    registered.removeIf(target -> target.registered() == receiver);
  }

  /** Sends a plain broadcast from outside the app. */
  public void send(Intent intent) throws RemoteException {
    send(intent, false, null, new Result(Activity.RESULT_OK, null, null));
  }

  void send(Intent intent, boolean ordered, IIntentReceiver resultTo, Result initial)
      throws RemoteException {
    if (system.process == null) {
      return;
    }
    Ordered broadcast = new Ordered();
    broadcast.intent = SystemServer.copyOf(intent);
    broadcast.remaining = targetsOf(intent);
    broadcast.resultTo = resultTo;
    broadcast.result = initial;
    if (ordered) {
      queue.add(broadcast);
      if (queue.size() == 1) {
        advance();
      }
      return;
    }
    for (Target target : broadcast.remaining) {
      deliver(target, broadcast.intent, false, initial);
    }
    complete(broadcast);
  }

  void finishReceiver(Result result, boolean abort) throws RemoteException {
    Ordered broadcast = queue.peek();
    if (broadcast != null) {
      broadcast.result = result;
      if (abort) {
        broadcast.remaining.clear();
      }
      advance();
    }
  }

  void clear() {
    registered.clear();
    queue.clear();
  }

  private void advance() throws RemoteException {
    while (!queue.isEmpty() && queue.peek().remaining.isEmpty()) {
      complete(queue.remove());
    }
    if (!queue.isEmpty()) {
      deliver(queue.peek().remaining.remove(), queue.peek().intent, true, queue.peek().result);
    }
  }

  private void complete(Ordered broadcast) throws RemoteException {
    if (broadcast.resultTo != null) {
      deliver(
          new Target(broadcast.resultTo, null, null), broadcast.intent, false, broadcast.result);
    }
  }

  private Deque<Target> targetsOf(Intent intent) {
    Deque<Target> targets = new ArrayDeque<>();
    if (intent.getComponent() == null) {
      registered.stream()
          .filter(target -> Packages.matches(target.filter(), intent))
          .sorted(Comparator.comparingInt(target -> -target.filter().getPriority()))
          .forEach(targets::add);
    }
    // From Android 8, a receiver in the manifest hears only broadcasts that name its app.
    boolean named = intent.getComponent() != null || intent.getPackage() != null;
    if (named || system.runningApp().targetSdk() < Build.VERSION_CODES.O) {
      system.packages.receiversFor(intent).stream()
          .filter(info -> info.packageName.equals(AppProcess.currentPackage()))
          .forEach(info -> targets.add(new Target(null, null, info)));
    }
    return targets;
  }

  /** Only an ordered delivery is reported back, through {@link #finishReceiver}. */
  private void deliver(Target target, Intent intent, boolean ordered, Result result)
      throws RemoteException {
    if (target.declared() == null) {
      system.process.scheduleRegisteredReceiver(
          target.registered(),
          new Intent(intent),
          result.code(),
          result.data(),
          result.extras(),
          ordered,
          false,
          !ordered,
          0,
          ActivityManager.PROCESS_STATE_TOP,
          -1,
          null);
    } else {
      system.process.scheduleReceiver(
          new Intent(intent).setComponent(target.declared().getComponentName()),
          target.declared(),
          null,
          result.code(),
          result.data(),
          result.extras(),
          ordered,
          !ordered,
          0,
          ActivityManager.PROCESS_STATE_TOP,
          -1,
          null);
    }
  }
}

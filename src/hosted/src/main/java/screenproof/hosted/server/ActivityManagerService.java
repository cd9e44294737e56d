package screenproof.hosted.server;

import android.app.ActivityManager;
import android.app.ActivityThread;
import android.app.ApplicationExitInfo;
import android.app.ApplicationThreadConstants;
import android.app.ContentProviderHolder;
import android.app.IActivityManager;
import android.app.IApplicationThread;
import android.app.IServiceConnection;
import android.app.Notification;
import android.content.ComponentName;
import android.content.Context;
import android.content.IIntentReceiver;
import android.content.IIntentSender;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ApplicationInfo;
import android.content.pm.ParceledListSlice;
import android.content.pm.ProviderInfoList;
import android.content.res.CompatibilityInfo;
import android.net.Uri;
import android.os.Build;
import android.os.Bundle;
import android.os.IBinder;
import android.os.RemoteCallback;
import java.util.ArrayList;
import java.util.List;
import org.robolectric.RuntimeEnvironment;
import screenproof.hosted.framework.CompatChanges;
import screenproof.hosted.framework.Framework;
import screenproof.hosted.runtime.AppProcess;

/** Answers {@code ActivityManager}: binds the app's process, and hands the rest to its helpers. */
final class ActivityManagerService extends IActivityManager.Default {
  private final SystemServer system;
  private final PendingIntents pendingIntents;

  ActivityManagerService(SystemServer system) {
    this.system = system;
    this.pendingIntents = system.pendingIntents;
  }

  @Override
  public void attachApplication(IApplicationThread thread, long sequence) {
    SystemServer.change(
        () -> {
          InstalledApp app = system.runningApp();
          ApplicationInfo info = new ApplicationInfo(app.manifest.applicationInfo);
          android.content.res.Configuration config = system.task.configuration();

          system.process = system.oneWay(IApplicationThread.class, thread);
          // Robolectric's service shadows reach for the application here.
          RuntimeEnvironment.setApplicationSupplier(ActivityThread::currentApplication);
          system.process.bindApplication(
              app.name(),
              info,
              null,
              null,
              false,
              ProviderInfoList.fromList(new ArrayList<>(PackageService.providersOf(app))),
              null,
              null,
              null,
              null,
              null,
              ApplicationThreadConstants.DEBUG_OFF,
              false,
              false,
              false,
              false,
              config,
              new CompatibilityInfo(info, config.screenLayout, config.smallestScreenWidthDp, false),
              null,
              new Bundle(),
              Build.UNKNOWN,
              null,
              null,
              CompatChanges.disabledFor(app.targetSdk()),
              new long[0],
              null,
              0,
              0);
          system.onProcessAttached();
        });
  }

  @Override
  public void setServiceForeground(
      ComponentName name, IBinder token, int id, Notification notification, int flags, int type) {
    SystemServer.change(() -> system.services.setForeground(name, id, notification));
  }

  @Override
  public int checkPermissionForDevice(String permission, int pid, int uid, int device) {
    return PermissionService.check(system.runningApp(), permission);
  }

  @Override
  public List<ActivityManager.RunningAppProcessInfo> getRunningAppProcesses() {
    String name = AppProcess.currentPackage();
    ActivityManager.RunningAppProcessInfo info =
        new ActivityManager.RunningAppProcessInfo(
            name, AppProcess.currentPid(), new String[] {name});
    getMyMemoryState(info);
    return new ArrayList<>(List.of(info));
  }

  @Override
  public void getMyMemoryState(ActivityManager.RunningAppProcessInfo info) {
    info.pid = AppProcess.currentPid();
    info.uid = Framework.APP_UID;
    info.importance =
        SystemServer.query(system.task::isVisible)
            ? ActivityManager.RunningAppProcessInfo.IMPORTANCE_FOREGROUND
            : ActivityManager.RunningAppProcessInfo.IMPORTANCE_CACHED;
  }

  @Override
  public void getMemoryInfo(ActivityManager.MemoryInfo info) {
    info.totalMem = info.advertisedMem = 8L << 30;
    info.availMem = 4L << 30;
  }

  @Override
  public ParceledListSlice<ApplicationExitInfo> getHistoricalProcessExitReasons(
      String name, int pid, int max, int user) {
    return new ParceledListSlice<>(new ArrayList<>());
  }

  @Override
  public List<ActivityManager.RunningServiceInfo> getServices(int max, int flags) {
    return SystemServer.query(system.services::running);
  }

  @Override
  public ComponentName startService(
      IApplicationThread caller,
      Intent intent,
      String type,
      boolean foreground,
      String name,
      String feature,
      int user) {
    return SystemServer.query(() -> system.services.start(intent, foreground));
  }

  @Override
  public int stopService(IApplicationThread caller, Intent intent, String type, int user) {
    return SystemServer.query(() -> system.services.stop(intent, -1) ? 1 : 0);
  }

  @Override
  public boolean stopServiceToken(ComponentName name, IBinder token, int startId) {
    return SystemServer.query(() -> system.services.stop(new Intent().setComponent(name), startId));
  }

  @Override
  public int bindServiceInstance(
      IApplicationThread caller,
      IBinder token,
      Intent intent,
      String type,
      IServiceConnection connection,
      long flags,
      String instance,
      String name,
      int user) {
    return SystemServer.query(
        () ->
            system.services.bind(intent, connection, (flags & Context.BIND_AUTO_CREATE) != 0)
                ? 1
                : 0);
  }

  @Override
  public boolean unbindService(IServiceConnection connection) {
    SystemServer.change(() -> system.services.unbind(connection));
    return true;
  }

  @Override
  public void publishService(IBinder token, Intent intent, IBinder binder) {
    SystemServer.change(() -> system.services.publish(token, intent, binder));
  }

  @Override
  public Intent registerReceiverWithFeature(
      IApplicationThread caller,
      String name,
      String feature,
      String id,
      IIntentReceiver receiver,
      IntentFilter filter,
      String permission,
      int user,
      int flags) {
    if (receiver != null) {
      TargetRules.checkReceiver(system.runningApp(), filter, flags);
    }
    return SystemServer.query(() -> system.broadcasts.register(receiver, filter));
  }

  @Override
  public void unregisterReceiver(IIntentReceiver receiver) {
    SystemServer.change(() -> system.broadcasts.unregister(receiver));
  }

  @Override
  public int broadcastIntentWithFeature(
      IApplicationThread caller,
      String feature,
      Intent intent,
      String type,
      IIntentReceiver resultTo,
      int code,
      String data,
      Bundle extras,
      String[] required,
      String[] excluded,
      String[] excludedPackages,
      int appOp,
      Bundle options,
      boolean ordered,
      boolean sticky,
      int user) {
    SystemServer.change(
        () ->
            system.broadcasts.send(
                intent, ordered, resultTo, new Broadcasts.Result(code, data, extras)));
    return ActivityManager.BROADCAST_SUCCESS;
  }

  @Override
  public void finishReceiver(
      IBinder receiver, int code, String data, Bundle extras, boolean abort, int flags) {
    SystemServer.change(
        () -> system.broadcasts.finishReceiver(new Broadcasts.Result(code, data, extras), abort));
  }

  @Override
  public IIntentSender getIntentSenderWithFeature(
      int type,
      String name,
      String feature,
      IBinder token,
      String who,
      int requestCode,
      Intent[] intents,
      String[] types,
      int flags,
      Bundle options,
      int user) {
    TargetRules.checkPendingIntent(system.runningApp(), intents[intents.length - 1], flags);
    return SystemServer.query(
        () -> pendingIntents.obtain(type, requestCode, intents[intents.length - 1], flags));
  }

  @Override
  public void cancelIntentSender(IIntentSender sender) {
    SystemServer.change(() -> pendingIntents.cancel(sender));
  }

  @Override
  public ActivityManager.PendingIntentInfo getInfoForIntentSender(IIntentSender sender) {
    return ((PendingIntents.Sender) sender).info();
  }

  @Override
  public int sendIntentSender(
      IApplicationThread caller,
      IIntentSender sender,
      IBinder allowlist,
      int code,
      Intent fillIn,
      String type,
      IIntentReceiver finished,
      String permission,
      Bundle options) {
    return SystemServer.query(
        () -> pendingIntents.send((PendingIntents.Sender) sender, code, fillIn, finished));
  }

  /** The caller waits for an answer, also about a provider that does not exist. */
  @Override
  public void getMimeTypeFilterAsync(Uri uri, int user, RemoteCallback callback) {
    Bundle answer = new Bundle();
    if (DocumentProvider.AUTHORITY.equals(uri.getAuthority())) {
      answer.putString(
          android.content.ContentResolver.REMOTE_CALLBACK_RESULT,
          DocumentProvider.typeOf(uri.getPath()));
    }
    callback.sendResult(answer);
  }

  /** The app's own providers start with its process, so this is a request for someone else's. */
  @Override
  public ContentProviderHolder getContentProvider(
      IApplicationThread caller, String name, String authority, int user, boolean stable) {
    return SystemProviders.open(system.runningApp(), authority);
  }
}

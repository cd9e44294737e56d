package screenproof.hosted.server;

import android.app.MissingForegroundServiceTypeException;
import android.app.PendingIntent;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.content.pm.ServiceInfo;
import android.os.Build;
import android.os.Bundle;
import android.os.Parcel;
import android.os.TransactionTooLargeException;
import java.util.stream.IntStream;

/** What the system refuses an app from some target SDK on. Each check throws as Android's does. */
final class TargetRules {
  private static final int ANDROID_14 = Build.VERSION_CODES.UPSIDE_DOWN_CAKE;

  /** What binder's buffer holds. */
  private static final int LARGEST_TRANSACTION = (1 << 20) - 8192;

  private TargetRules() {}

  static void checkReceiver(InstalledApp app, IntentFilter filter, int flags) {
    if (app.targetSdk() >= ANDROID_14
        && (flags & (Context.RECEIVER_EXPORTED | Context.RECEIVER_NOT_EXPORTED)) == 0
        && !IntStream.range(0, filter.countActions())
            .mapToObj(filter::getAction)
            .allMatch(SystemManifest::isProtectedBroadcast)) {
      throw new SecurityException(
          app.name()
              + ": One of RECEIVER_EXPORTED or RECEIVER_NOT_EXPORTED should be specified when a"
              + " receiver isn't being registered exclusively for system broadcasts");
    }
  }

  static void checkPendingIntent(InstalledApp app, Intent intent, int flags) {
    if (app.targetSdk() >= ANDROID_14
        && PendingIntent.isNewMutableDisallowedImplicitPendingIntent(flags, intent, false)) {
      throw new IllegalArgumentException(
          app.name()
              + ": Targeting U+ (version 34 and above) disallows creating or retrieving a"
              + " PendingIntent with FLAG_MUTABLE and an implicit Intent");
    }
  }

  static void checkForeground(InstalledApp app, ServiceInfo service) {
    if (app.targetSdk() >= Build.VERSION_CODES.P
        && !app.holds(android.Manifest.permission.FOREGROUND_SERVICE)) {
      throw new SecurityException(
          "Permission Denial: startForeground requires "
              + android.Manifest.permission.FOREGROUND_SERVICE);
    }
    if (app.targetSdk() >= ANDROID_14 && service.getForegroundServiceType() == 0) {
      throw new MissingForegroundServiceTypeException(
          "Starting FGS without a type in " + service.name);
    }
  }

  /** Whether an intent that names no component or package reaches an activity. */
  static boolean takesImplicitIntents(InstalledApp app, ActivityInfo activity) {
    return activity.exported || app.targetSdk() < ANDROID_14;
  }

  /** An activity's saved state as the system keeps it, with no object of the app. */
  static Parcel flatten(InstalledApp app, Bundle state) {
    Parcel parcel = Parcel.obtain();
    parcel.writeBundle(state);
    if (parcel.dataSize() > LARGEST_TRANSACTION && app.targetSdk() >= Build.VERSION_CODES.N) {
      throw new RuntimeException(
          new TransactionTooLargeException("data parcel size " + parcel.dataSize() + " bytes"));
    }
    return parcel;
  }
}

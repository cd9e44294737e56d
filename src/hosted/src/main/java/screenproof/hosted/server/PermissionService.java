package screenproof.hosted.server;

import android.content.pm.PackageManager;
import android.content.pm.permission.SplitPermissionInfoParcelable;
import android.os.Build;
import android.permission.IPermissionManager;
import java.util.List;
import screenproof.hosted.runtime.AppProcess;

/** Answers {@code PermissionManager}. */
final class PermissionService extends IPermissionManager.Default {
  private final Packages packages;

  PermissionService(Packages packages) {
    this.packages = packages;
  }

  static int check(InstalledApp app, String permission) {
    return app != null && app.holds(permission)
        ? PackageManager.PERMISSION_GRANTED
        : PackageManager.PERMISSION_DENIED;
  }

  @Override
  public int checkPermission(String name, String permission, String device, int user) {
    return check(packages.find(name), permission);
  }

  @Override
  public int checkUidPermission(int uid, String permission, int device) {
    return check(packages.find(AppProcess.currentPackage()), permission);
  }

  @Override
  public boolean shouldShowRequestPermissionRationale(
      String name, String permission, int device, int user) {
    InstalledApp app = packages.find(name);
    return app != null && app.denied.contains(permission) && !app.fixed.contains(permission);
  }

  /** Permissions that an app gets with another one. */
  @Override
  public List<SplitPermissionInfoParcelable> getSplitPermissions() {
    return List.of(
        new SplitPermissionInfoParcelable(
            android.Manifest.permission.WRITE_EXTERNAL_STORAGE,
            List.of(android.Manifest.permission.READ_EXTERNAL_STORAGE),
            Build.VERSION_CODES.CUR_DEVELOPMENT),
        new SplitPermissionInfoParcelable(
            android.Manifest.permission.ACCESS_FINE_LOCATION,
            List.of(android.Manifest.permission.ACCESS_COARSE_LOCATION),
            Build.VERSION_CODES.CUR_DEVELOPMENT));
  }
}

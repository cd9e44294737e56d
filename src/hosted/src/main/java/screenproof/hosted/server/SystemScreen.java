package screenproof.hosted.server;

import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageManager;
import android.graphics.Rect;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/**
 * A screen that no APK draws: the launcher, Settings, the permission dialog, and a stand-in for
 * whatever other app an intent would open.
 */
public final class SystemScreen {
  public static final SystemScreen HOME =
      new SystemScreen("com.android.launcher3", ".Launcher", "Home");
  public static final SystemScreen SETTINGS =
      new SystemScreen("com.android.settings", ".Settings", "Settings");

  static final String PERMISSION_CONTROLLER = "com.android.permissioncontroller";
  private static final String OTHER_APP = "screenproof.otherapp";

  /** The packages and actions of the platform. The Play Store is not among them. */
  private static final Pattern SYSTEM_NAME = Pattern.compile("(com\\.)?android(\\.(?!vending).*)?");

  /** A label or a button, placed. {@code accepts} is null for a label. */
  public record Part(String id, String text, Rect bounds, Boolean accepts) {}

  public final ComponentName component;
  private final String message;
  private InstalledApp asker;
  private String[] permissions;

  private SystemScreen(String packageName, String className, String message) {
    this.component = ComponentName.createRelative(packageName, className);
    this.message = message;
  }

  static SystemScreen permissionDialog(InstalledApp asker, String[] permissions) {
    SystemScreen dialog =
        new SystemScreen(
            PERMISSION_CONTROLLER,
            ".permission.ui.GrantPermissionsActivity",
            "Allow " + permissions[0].replace("android.permission.", "") + "?");
    dialog.asker = asker;
    dialog.permissions = permissions;
    return dialog;
  }

  static SystemScreen otherApp(Intent intent) {
    return new SystemScreen(OTHER_APP, ".OtherApp", "Another app: " + intent.getAction());
  }

  static ActivityInfo otherAppInfo() {
    return otherApp(new Intent()).info();
  }

  /** A phone has an app for the platform's own actions: sharing, viewing, picking, settings. */
  static boolean opensAnotherApp(Intent intent) {
    String target =
        intent.getComponent() != null
            ? intent.getComponent().getPackageName()
            : intent.getPackage();
    return target != null
        ? target.equals(OTHER_APP) || SYSTEM_NAME.matcher(target).matches()
        : SYSTEM_NAME.matcher(String.valueOf(intent.getAction())).matches();
  }

  public boolean isDialog() {
    return permissions != null;
  }

  /** The part of its task that the screen fills. */
  public Rect frame(Rect task, DisplayState display) {
    Rect frame = new Rect(task);
    if (isDialog()) {
      frame.inset(display.pixels(24), Math.max(0, task.height() / 2 - display.pixels(84)));
    }
    return frame;
  }

  public List<Part> parts(Rect frame, DisplayState display) {
    int row = display.pixels(56);
    int top = isDialog() ? frame.top : frame.centerY() - row / 2;
    IntFunction<Rect> line =
        index -> new Rect(frame.left, top + index * row, frame.right, top + (index + 1) * row);
    if (!isDialog()) {
      return List.of(new Part("message", message, line.apply(0), null));
    }
    return List.of(
        new Part("permission_message", message, line.apply(0), null),
        new Part("permission_allow_button", "Allow", line.apply(1), true),
        new Part("permission_deny_button", "Don’t allow", line.apply(2), false));
  }

  ActivityInfo info() {
    ActivityInfo info = new ActivityInfo();
    info.packageName = component.getPackageName();
    info.name = component.getClassName();
    info.nonLocalizedLabel = message;
    info.exported = true;
    info.applicationInfo = new ApplicationInfo();
    info.applicationInfo.packageName = info.packageName;
    return info;
  }

  boolean hasNothingToAsk() {
    return isDialog()
        && Arrays.stream(permissions)
            .allMatch(
                permission ->
                    asker.holds(permission)
                        || asker.fixed.contains(permission)
                        || !asker.isRuntimePermission(permission));
  }

  /** Applies the user's answer, and returns the result for the app, or null for "cancelled". */
  Intent close(boolean accepted) {
    if (!isDialog()) {
      return null;
    }
    for (String permission : permissions) {
      if (asker.isRuntimePermission(permission) && !asker.holds(permission)) {
        asker.setGranted(permission, accepted && !asker.fixed.contains(permission));
      }
    }
    return new Intent(PackageManager.ACTION_REQUEST_PERMISSIONS)
        .putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES, permissions)
        .putExtra(
            PackageManager.EXTRA_REQUEST_PERMISSIONS_RESULTS,
            Arrays.stream(permissions)
                .mapToInt(permission -> PermissionService.check(asker, permission))
                .toArray());
  }
}

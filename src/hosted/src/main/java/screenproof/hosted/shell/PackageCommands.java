package screenproof.hosted.shell;

import android.content.pm.ActivityInfo;
import android.content.pm.PackageManager;
import android.content.pm.PackageParser;
import android.os.LocaleList;
import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import screenproof.hosted.runtime.Storage;
import screenproof.hosted.runtime.VirtualClock;
import screenproof.hosted.server.InstalledApp;
import screenproof.hosted.server.Packages;
import screenproof.hosted.server.SystemServer;

/** {@code pm}, also known as {@code cmd package}. */
final class PackageCommands {
  private static final AtomicInteger INSTALLS = new AtomicInteger();

  private PackageCommands() {}

  static void pm(Call call) throws IOException {
    SystemServer system = SystemServer.get();
    call.option("--user");
    String command = call.next();
    switch (command) {
      case "install" -> install(call, system.packages);
      case "uninstall" -> {
        system.packages.uninstall(
            app(call.operands().get(0), "Failure [DELETE_FAILED_INTERNAL_ERROR]"));
        call.out.println("Success");
      }
      case "clear" -> {
        InstalledApp app = app(call.next(), "Failed");
        system.packages.stop(app.name());
        app.clearData();
        system.reconfigure(() -> system.display.appLocales = LocaleList.getEmptyLocaleList());
        VirtualClock.forgetSkippedTime();
        call.out.println("Success");
      }
      case "grant", "revoke" -> {
        InstalledApp app = app(call.next(), "Failure [package not found]");
        String permission = call.next();
        if (!app.isRuntimePermission(permission)) {
          throw new Call.Failure(
              "java.lang.SecurityException: "
                  + permission
                  + " is not a runtime permission that "
                  + app.name()
                  + " requests");
        }
        app.setGranted(permission, command.equals("grant"));
      }
      case "path" ->
          call.out.println(
              "package:/data/app/"
                  + app(call.next(), "").apk.getParent().getFileName()
                  + "/base.apk");
      case "list" -> {
        String filter = call.operands().stream().skip(1).findFirst().orElse("");
        system.packages.all().stream()
            .filter(app -> app.name().contains(filter))
            .forEach(app -> call.out.println("package:" + app.name()));
      }
      case "resolve-activity", "query-activities" ->
          resolve(call, command.equals("query-activities"));
      default -> throw Call.unknown("pm " + command);
    }
  }

  private static void resolve(Call call, boolean all) {
    call.flag("--brief");
    List<ActivityInfo> found =
        SystemServer.get().packages.activitiesFor(ActivityCommands.intent(call));
    if (found.isEmpty()) {
      call.out.println(all ? "No activities found" : "No activity found");
    } else if (all) {
      call.out.println(found.size() + " activities found:");
    }
    for (int i = 0; i < (all ? found.size() : Math.min(1, found.size())); i++) {
      String indent = all ? "    " : "";
      call.out.print(all ? "  Activity #" + i + ":\n" : "");
      call.out.println(
          indent + "priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false");
      call.out.println(indent + found.get(i).getComponentName().flattenToShortString());
    }
  }

  private static void install(Call call, Packages packages) throws IOException {
    String size = call.option("-S");
    boolean grantAll = call.flag("-g");
    // The framework caches resources by path, so each install gets a new one.
    Path apk = Storage.resolve("/data/app/" + INSTALLS.incrementAndGet() + "/base.apk");
    Files.createDirectories(apk.getParent());
    if (size != null) {
      Files.copy(ByteStreams.limit(call.in, Long.parseLong(size)), apk);
    } else {
      Files.copy(Storage.resolve(call.operands().get(0)), apk);
    }
    try {
      InstalledApp app = packages.install(apk);
      if (grantAll) {
        app.manifest.requestedPermissions.forEach(permission -> app.setGranted(permission, true));
      }
      call.out.println("Success");
    } catch (PackageParser.PackageParserException | IOException | RuntimeException e) {
      Storage.delete(apk.getParent());
      int code =
          e instanceof PackageParser.PackageParserException parsing
              ? parsing.error
              : PackageManager.INSTALL_FAILED_INVALID_APK;
      e.printStackTrace();
      String why = e.getMessage() + (e.getCause() == null ? "" : ": " + e.getCause());
      throw new Call.Failure("Failure [" + PackageManager.installStatusToString(code, why) + "]");
    }
  }

  static InstalledApp app(String name, String ifMissing) {
    InstalledApp app = SystemServer.get().packages.find(name);
    if (app == null) {
      throw new Call.Failure(ifMissing);
    }
    return app;
  }
}

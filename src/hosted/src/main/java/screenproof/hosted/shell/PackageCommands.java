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
import java.util.function.Supplier;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.Scheduler;
import screenproof.hosted.runtime.Storage;
import screenproof.hosted.runtime.VirtualClock;
import screenproof.hosted.server.InstalledApp;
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
      case "install" -> {
        Path folder = newFolder();
        boolean grantAll = call.flag("-g");
        receive(call, folder.resolve("base.apk"), call.option("-S"), () -> call.operands().get(0));
        install(call, folder, grantAll);
      }
      case "install-create" ->
          call.out.println("Success: created install session [" + newFolder().getFileName() + "]");
      case "install-write" -> {
        String size = call.option("-S");
        Path folder = sessionFolder(call);
        receive(
            call, folder.resolve(call.next().replaceAll("\\W", "_") + ".apk"), size, call::next);
        call.out.println("Success: streamed " + size + " bytes");
      }
      case "install-commit" -> install(call, sessionFolder(call), false);
      case "install-abandon" -> {
        Storage.delete(sessionFolder(call));
        call.out.println("Success");
      }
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
        boolean held = app.holds(permission);
        app.setGranted(permission, command.equals("grant"));
        // As on a phone, taking a permission away ends the process.
        if (held && !app.holds(permission) && app.name().equals(AppProcess.currentPackage())) {
          AppProcess.kill(AppProcess.Death.RECLAIMED);
          Scheduler.settle();
        }
      }
      case "set-permission-flags", "clear-permission-flags" -> {
        InstalledApp app = app(call.next(), "Failure [package not found]");
        String permission = call.next();
        if (!call.flag("user-fixed")) {
          throw Call.unknown("pm " + command + ", except for user-fixed");
        }
        if (command.startsWith("set")) {
          app.fixed.add(permission);
        } else {
          app.fixed.remove(permission);
        }
      }
      case "path" ->
          call.out.println(
              "package:/data/app/"
                  + app(call.next(), "").apk.getParent().getFileName()
                  + "/base.apk");
      case "list" -> {
        boolean withVersion = call.flag("--show-versioncode");
        String filter = call.operands().stream().skip(1).findFirst().orElse("");
        system.packages.all().stream()
            .filter(app -> app.name().contains(filter))
            .forEach(
                app ->
                    call.out.println(
                        "package:"
                            + app.name()
                            + (withVersion
                                ? " versionCode:" + app.manifest.getLongVersionCode()
                                : "")));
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

  /** The framework caches resources by path, so each install gets a new one. */
  private static Path newFolder() throws IOException {
    return Files.createDirectories(Path.of("/data/app/" + INSTALLS.incrementAndGet()));
  }

  private static Path sessionFolder(Call call) {
    return Path.of("/data/app/" + call.nextNumber());
  }

  private static void receive(Call call, Path apk, String size, Supplier<String> source)
      throws IOException {
    if (size != null) {
      Files.copy(ByteStreams.limit(call.in, Long.parseLong(size)), apk);
    } else {
      Files.copy(Storage.resolve(source.get()), apk);
    }
  }

  private static void install(Call call, Path folder, boolean grantAll) {
    try {
      InstalledApp app = SystemServer.get().packages.install(folder);
      if (grantAll) {
        app.manifest.requestedPermissions.forEach(permission -> app.setGranted(permission, true));
      }
      call.out.println("Success");
    } catch (PackageParser.PackageParserException | IOException | RuntimeException e) {
      Storage.delete(folder);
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

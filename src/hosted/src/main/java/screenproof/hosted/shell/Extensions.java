package screenproof.hosted.shell;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import screenproof.hosted.framework.SpecialAccess;
import screenproof.hosted.runtime.Logcat;
import screenproof.hosted.runtime.Network;
import screenproof.hosted.runtime.ProcessLoader;
import screenproof.hosted.runtime.Scheduler;
import screenproof.hosted.runtime.Storage;
import screenproof.hosted.screen.Hierarchy;
import screenproof.hosted.screen.Keyboard;
import screenproof.hosted.server.DataSnapshot;
import screenproof.hosted.server.Declarations;
import screenproof.hosted.server.InstalledApp;
import screenproof.hosted.server.StoredTexts;
import screenproof.hosted.server.SystemServer;

/** {@code cmd screenproof}: the abilities that a phone does not have. */
final class Extensions {
  /** By package and name. */
  private static final Map<List<String>, DataSnapshot> SNAPSHOTS = new HashMap<>();

  /** The framework keeps a little of each app that it has run, so a device is not kept for ever. */
  private static final int MOST_RUNS = 20;

  private static int runs;

  private Extensions() {}

  static void run(Call call) throws IOException {
    SystemServer system = SystemServer.get();
    String command = call.next();
    switch (command) {
      case "abilities" -> call.out.println("dump unicode wipe snapshot");
      case "dump" -> {
        Set<Hierarchy.Extra> extras =
            EnumSet.of(Hierarchy.Extra.FACTS, Hierarchy.Extra.ALL_WINDOWS);
        if (call.flag("--drawing")) {
          extras.add(Hierarchy.Extra.DRAWING);
        }
        Hierarchy.dump(system, extras)
            .ifPresentOrElse(call.out::println, () -> call.err.println(ScreenCommands.NO_WINDOW));
      }
      case "set-text" -> {
        if (!Keyboard.type(system, call.next(), true)) {
          throw new Call.Failure("No text field has the focus");
        }
        Scheduler.settle();
      }
      case "hide-keyboard" -> {
        if (system.keyboard.setShown(false)) {
          call.out.println("hidden");
          Scheduler.settle();
        }
      }
      case "stored" ->
          call.out.println(StoredTexts.of(PackageCommands.app(call.next(), "Unknown package")));
      case "double-tap" -> ScreenCommands.doubleTap(call.nextNumber(), call.nextNumber());
      case "watch-code" -> PackageCommands.app(call.next(), "Unknown package").watchCode();
      case "coverage" ->
          call.out.print(
              Declarations.withCoverage(PackageCommands.app(call.next(), "Unknown package")));
      case "watch-network" -> Network.begin(call.rest());
      case "network" -> {
        call.out.println(Network.wasUsed() ? "used" : "unused");
        Network.refused().forEach(call.out::println);
      }
      case "wipe-shared-storage" -> wipeShared(system);
      case "erase" -> {
        system.packages.eraseAll();
        SNAPSHOTS.values().forEach(DataSnapshot::delete);
        SNAPSHOTS.clear();
        wipeShared(system);
        Logcat.clear();
        call.out.println(++runs < MOST_RUNS ? "fit " + ProcessHandle.current().pid() : "worn");
      }
      case "intents" -> SystemCommands.intents(call);
      case "answer" -> SystemCommands.answer(call);
      case "notifications" -> SystemCommands.notifications(call);
      case "tap-notification" -> SystemCommands.tapNotification(call);
      case "permissions" -> {
        InstalledApp app = PackageCommands.app(call.next(), "Unknown package");
        app.manifest.requestedPermissions.stream()
            .filter(app::isRuntimePermission)
            .forEach(call.out::println);
      }
      case "signer" ->
          call.out.println(PackageCommands.app(call.next(), "Unknown package").signer());
      case "digests" ->
          PackageCommands.app(call.next(), "Unknown package")
              .digests()
              .forEach((name, digest) -> call.out.println(name + " " + digest.hashCode()));
      case "snapshot", "restore" ->
          snapshot(
              system,
              PackageCommands.app(call.next(), "Unknown package"),
              call.next(),
              command.equals("restore"));
      case "memory" -> {
        System.gc();
        System.runFinalization();
        System.gc();
        long used = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        call.out.println(
            "pid="
                + ProcessHandle.current().pid()
                + " heap_mb="
                + (used >> 20)
                + " threads="
                + Thread.getAllStackTraces().size()
                + " lives="
                + ProcessLoader.unfreed()
                + " classes="
                + ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
      }
      default -> throw Call.unknown("cmd screenproof " + command);
    }
  }

  private static void wipeShared(SystemServer system) throws IOException {
    Storage.wipeShared();
    system.surroundings.reset();
    SpecialAccess.reset();
  }

  private static void snapshot(SystemServer system, InstalledApp app, String name, boolean restore)
      throws IOException {
    List<String> key = List.of(app.name(), name);
    DataSnapshot saved = SNAPSHOTS.get(key);
    if (restore && saved == null) {
      throw new Call.Failure(
          "No snapshot named " + name + "; take one with `cmd screenproof snapshot PACKAGE NAME`");
    }
    system.packages.stop(app.name());
    if (restore) {
      saved.restore(app);
      return;
    }
    SNAPSHOTS.put(key, new DataSnapshot(app));
    if (saved != null) {
      saved.delete();
    }
  }
}

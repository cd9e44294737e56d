package screenproof.hosted;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import screenproof.hosted.adb.AdbServer;
import screenproof.hosted.framework.Framework;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.Storage;
import screenproof.hosted.screen.Screenshot;
import screenproof.hosted.server.SystemServer;

/**
 * Starts one hosted device.
 *
 * <pre>Main --home DIR --cache DIR [--owner PID] [--port N]</pre>
 *
 * <p>The device answers the adb server's protocol on {@code DIR/adb.sock} and keeps its storage
 * under {@code DIR}. When the owner has ended and no client is connected, it removes {@code DIR}
 * and exits. The last device of a run also removes the run's folder, which holds {@code DIR}.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    Map<String, String> options = new HashMap<>();
    for (int i = 0; i + 1 < args.length; i += 2) {
      options.put(args[i], args[i + 1]);
    }
    if (!options.containsKey("--home") || !options.containsKey("--cache")) {
      System.err.println("usage: Main --home DIR --cache DIR [--owner PID] [--port N]");
      System.exit(2);
    }
    Path home = Path.of(options.get("--home"));
    Storage.open(home.resolve("storage"), Path.of(options.get("--cache")));

    // Listening first lets a client send its APK while the framework boots.
    AdbServer server = new AdbServer(home.resolve("adb.sock"));
    if (options.containsKey("--port")) {
      server.listenOnLoopback(Integer.parseInt(options.get("--port")));
    }
    try {
      Framework.boot();
      SystemServer.start();
      SystemServer.get().whenProcessDies(Screenshot::forgetWindows);
    } catch (RuntimeException | Error e) {
      e.printStackTrace();
      System.exit(1);
    }
    Optional<ProcessHandle> owner =
        ProcessHandle.of(Long.parseLong(options.getOrDefault("--owner", "1")));
    server.serveWhile(() -> owner.map(ProcessHandle::isAlive).orElse(false));
    try {
      AppProcess.kill();
      Storage.delete(home.resolve("storage"));
      Storage.delete(home.resolve("tmp"));
      // An owner that was killed could not do this.
      if (!owner.map(ProcessHandle::isAlive).orElse(false)) {
        Storage.delete(home);
        removeIfNoDevice(home.getParent());
      }
    } finally {
      // Threads of the framework never end.
      Runtime.getRuntime().halt(0);
    }
  }

  private static void removeIfNoDevice(Path run) throws IOException {
    try (Stream<Path> homes = Files.list(run)) {
      if (homes.noneMatch(home -> Files.exists(home.resolve("device.log")))) {
        Storage.delete(run);
      }
    }
  }
}

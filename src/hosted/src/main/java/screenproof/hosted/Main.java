package screenproof.hosted;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import screenproof.hosted.adb.AdbServer;
import screenproof.hosted.framework.Framework;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.Kernel;
import screenproof.hosted.runtime.NativeCode;
import screenproof.hosted.runtime.Network;
import screenproof.hosted.runtime.Storage;
import screenproof.hosted.screen.Screenshot;
import screenproof.hosted.server.SystemServer;
import screenproof.hosted.web.Chromium;

/**
 * Starts one hosted device.
 *
 * <pre>Main --home DIR --cache DIR --native DIR --confined 1 [--chromium PROGRAM] [--port N]</pre>
 *
 * <p>The device answers the adb server's protocol on {@code DIR/adb.sock} and keeps its storage
 * under {@code DIR}. It exits when {@code DIR/wanted} has gone and no client is connected.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    Map<String, String> options = new HashMap<>();
    for (int i = 0; i + 1 < args.length; i += 2) {
      options.put(args[i], args[i + 1]);
    }
    Path home = Path.of(options.get("--home"));
    Path libraries = Path.of(options.get("--native"));
    System.load(libraries.resolve("libscreenproof-device.so").toString());
    NativeCode.setLoader(libraries.resolve("libscreenproof-loader.so"));
    Chromium.setProgram(options.get("--chromium"));
    Storage.open(
        home.resolve("storage"),
        Path.of(options.get("--cache")),
        Framework.jar().resolveSibling("fonts"));
    Network.begin(List.of());
    int error = Kernel.filterNetwork();
    if (error != 0 && options.get("--confined").equals("1")) {
      System.err.println("CANNOT CONFINE: the kernel refuses a seccomp listener, errno " + error);
      System.exit(1);
    }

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
    server.serveWhile(() -> Files.exists(home.resolve("wanted")));
    try {
      AppProcess.kill();
    } finally {
      // Threads of the framework never end.
      Runtime.getRuntime().halt(0);
    }
  }
}

import android.view.View;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.server.Layer;
import screenproof.hosted.server.SystemServer;

/** An agent in hosted Android's JVM. It takes one request for each connection to a Unix socket. */
public final class Labeller {
  private Labeller() {}

  public static void premain(String socket) throws IOException {
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    server.bind(UnixDomainSocketAddress.of(socket));
    Thread thread = new Thread(() -> serve(server), "labeller");
    thread.setDaemon(true);
    thread.start();
  }

  private static void serve(ServerSocketChannel server) {
    while (true) {
      try (SocketChannel client = server.accept()) {
        String[] request =
            new BufferedReader(Channels.newReader(client, StandardCharsets.UTF_8))
                .readLine()
                .split(" ");
        Channels.newOutputStream(client)
            .write(AppProcess.callOnMain(() -> Requests.answer(request)).orElse("").getBytes());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** A class of its own, so that nothing of Android is loaded before the device has started. */
  private static final class Requests {
    static String answer(String[] request) {
      Layer layer =
          SystemServer.query(SystemServer.get().windows::layers).stream()
              .filter(Layer::focused)
              .findFirst()
              .orElse(null);
      View root = layer == null || layer.root() == null ? null : layer.root().getView();
      if (request[0].equals("undo")) {
        Injection.undo();
      }
      if (root == null || root.getWidth() == 0 || root.getHeight() == 0) {
        return "";
      }
      Random dice = new Random(request.length > 1 ? Long.parseLong(request[1]) : 0);
      View damaged;
      switch (request[0]) {
        case "describe" -> {
          return DrawnText.describe(root, layer.frame());
        }
        case "null" -> damaged = Injection.nullText(root, dice);
        case "image" -> damaged = Injection.missingImage(root, dice);
        case "overlap" -> damaged = Injection.displace(root, dice, false);
        case "cover" -> damaged = Injection.displace(root, dice, true);
        case "squeeze" -> damaged = Injection.squeeze(root, dice);
        default -> damaged = null;
      }
      return damaged == null ? "" : DrawnText.json(Injection.boundsOf(damaged), layer.frame());
    }
  }
}

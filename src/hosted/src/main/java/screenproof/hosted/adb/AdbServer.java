package screenproof.hosted.adb;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Answers as an adb server that has one device. Whoever reaches it can run code as this user, so it
 * listens on a Unix socket, which belongs in a private folder; a loopback port is on request only.
 */
public final class AdbServer {
  private static final long PAUSE = TimeUnit.MILLISECONDS.toNanos(50);

  /** A CI server may kill the process that would tell the device to end, and not the device. */
  private static final long FORGOTTEN_AFTER = TimeUnit.MINUTES.toNanos(10);

  private final AtomicInteger clients = new AtomicInteger();
  private final Path socket;
  private volatile boolean killed;

  public AdbServer(Path socket) throws IOException {
    this.socket = socket;
    Files.deleteIfExists(socket);
    serve(
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(socket)));
  }

  public void listenOnLoopback(int port) throws IOException {
    serve(
        ServerSocketChannel.open(StandardProtocolFamily.INET)
            .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port)));
  }

  /**
   * Returns after {@code host:kill}, or when the device has no client and is unwanted or forgotten.
   */
  public void serveWhile(BooleanSupplier wanted) throws IOException {
    long alone = 0;
    while (!killed && (clients.get() > 0 || (wanted.getAsBoolean() && alone < FORGOTTEN_AFTER))) {
      LockSupport.parkNanos(PAUSE);
      alone = clients.get() > 0 ? 0 : alone + PAUSE;
    }
    Files.deleteIfExists(socket);
  }

  private void serve(ServerSocketChannel listener) {
    daemon(
        "adb listener",
        () -> {
          try {
            while (true) {
              SocketChannel client = listener.accept();
              clients.incrementAndGet();
              daemon("adb client", () -> talk(client));
            }
          } catch (IOException e) {
            e.printStackTrace();
            killed = true;
          }
        });
  }

  private void talk(SocketChannel client) {
    try (client) {
      new AdbConnection(client, () -> killed = true).serve();
    } catch (IOException | UncheckedIOException e) {
      // The client went away; there is nobody to tell.
    } finally {
      clients.decrementAndGet();
    }
  }

  private static void daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
  }
}

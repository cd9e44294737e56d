package screenproof.hosted.adb;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import screenproof.hosted.shell.Shell;

/** One client's socket: requests to the server, then at most one service of the device. */
final class AdbConnection {
  private static final String SERIAL = "hosted";
  private static final String FEATURES = "shell_v2,cmd";

  /** A client restarts a server whose protocol version differs from its own. */
  private static final String VERSION = "0029";

  private static final Pattern ADDRESSED =
      Pattern.compile("host(?:-serial:([^:]*)|-transport-id:\\d+|-local|-usb)?:(.*)");

  private final SocketChannel channel;
  private final DataInputStream in;
  private final OutputStream out;
  private final Runnable kill;

  AdbConnection(SocketChannel channel, Runnable kill) {
    this.channel = channel;
    this.in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    this.out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
    this.kill = kill;
  }

  void serve() throws IOException {
    boolean more = true;
    while (more) {
      String length = new String(in.readNBytes(4), StandardCharsets.US_ASCII);
      if (!length.matches("\\p{XDigit}{4}")) {
        return;
      }
      String request =
          new String(in.readNBytes(Integer.parseInt(length, 16)), StandardCharsets.UTF_8);
      Matcher host = ADDRESSED.matcher(request);
      more = host.matches() ? answerHost(host.group(1), host.group(2)) : openService(request);
      out.flush();
    }
    // Closing with unread input would reset the connection under the client.
    channel.shutdownOutput();
    in.transferTo(OutputStream.nullOutputStream());
  }

  /** Returns whether a request for the device follows. */
  private boolean answerHost(String serial, String request) throws IOException {
    String named =
        request.matches("(transport|tport:serial):.*")
            ? request.replaceFirst("(transport|tport:serial):", "")
            : serial;
    if (named != null && !named.equals(SERIAL)) {
      return reply("FAIL", "device '" + named + "' not found");
    }
    if (request.startsWith("transport") || request.startsWith("tport:")) {
      reply("OKAY", null);
      if (request.startsWith("tport:")) {
        out.write(new byte[] {1, 0, 0, 0, 0, 0, 0, 0});
      }
      return true;
    }
    switch (request.startsWith("wait-for-") ? "wait-for" : request) {
      case "version" -> reply("OKAY", VERSION);
      case "devices" -> reply("OKAY", SERIAL + "\tdevice\n");
      case "devices-l" ->
          reply(
              "OKAY",
              SERIAL
                  + "                 device product:hosted model:Hosted_Android device:hosted"
                  + " transport_id:1\n");
      case "features", "host-features" -> reply("OKAY", FEATURES);
      case "get-state" -> reply("OKAY", "device");
      case "get-serialno" -> reply("OKAY", SERIAL);
      case "wait-for" -> reply("OKAYOKAY", null);
      case "track-devices" -> {
        reply("OKAY", SERIAL + "\tdevice\n");
        out.flush();
        in.transferTo(OutputStream.nullOutputStream());
      }
      case "kill" -> {
        reply("OKAY", null);
        out.flush();
        kill.run();
        // The socket closes when the process ends, which is how a client knows that it has.
        in.transferTo(OutputStream.nullOutputStream());
      }
      default -> reply("FAIL", "unknown host service");
    }
    return false;
  }

  private boolean openService(String request) throws IOException {
    int colon = request.indexOf(':');
    List<String> options = List.of(request.substring(0, Math.max(colon, 0)).split(","));
    String command = request.substring(colon + 1);
    if (!List.of("shell", "exec", "sync").contains(options.get(0))) {
      return reply("FAIL", "closed");
    }
    reply("OKAY", null);
    out.flush();
    if (options.get(0).equals("sync")) {
      new SyncService(in, out).serve();
    } else if (options.contains("v2")) {
      ShellProtocol.run(command, in, out);
    } else {
      Shell.run(command, in, out, out);
    }
    return false;
  }

  private boolean reply(String status, String text) throws IOException {
    out.write(status.getBytes(StandardCharsets.US_ASCII));
    if (text != null) {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      out.write(String.format("%04x", bytes.length).getBytes(StandardCharsets.US_ASCII));
      out.write(bytes);
    }
    return false;
  }
}

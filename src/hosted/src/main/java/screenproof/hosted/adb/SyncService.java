package screenproof.hosted.adb;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import screenproof.hosted.runtime.Storage;

/** Version 1 of the sync protocol, which {@code adb push} and {@code adb pull} speak. */
final class SyncService {
  private static final int MAX_CHUNK = 1 << 16;
  private static final int REGULAR_FILE = 0100644;
  private static final int DIRECTORY = 040755;

  private final DataInputStream in;
  private final OutputStream out;

  SyncService(DataInputStream in, OutputStream out) {
    this.in = in;
    this.out = out;
  }

  void serve() throws IOException {
    for (String request = readId();
        !request.equals("QUIT") && !request.isEmpty();
        request = readId()) {
      String path = new String(readChunk(), StandardCharsets.UTF_8);
      try {
        switch (request) {
          case "STAT" -> stat(Storage.resolve(path).toFile());
          case "SEND" -> receive(Storage.resolve(path.replaceFirst(",\\d+$", "")));
          case "RECV" -> send(Storage.resolve(path));
          default -> throw new FileSystemException("unknown sync request");
        }
      } catch (FileSystemException e) {
        byte[] reason =
            (e instanceof NoSuchFileException
                    ? "No such file or directory"
                    : String.valueOf(e.getReason()))
                .getBytes(StandardCharsets.UTF_8);
        write("FAIL", reason.length);
        out.write(reason);
        return;
      }
      out.flush();
    }
  }

  private void stat(File file) throws IOException {
    write(
        "STAT",
        !file.exists() ? 0 : file.isDirectory() ? DIRECTORY : REGULAR_FILE,
        (int) file.length(),
        (int) (file.lastModified() / 1000));
  }

  private void receive(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    try (OutputStream content = Files.newOutputStream(file)) {
      while (readId().equals("DATA")) {
        content.write(readChunk());
      }
    }
    in.readInt(); // The time that follows DONE.
    write("OKAY", 0);
  }

  private void send(Path file) throws IOException {
    try (InputStream content = Files.newInputStream(file)) {
      for (byte[] chunk = content.readNBytes(MAX_CHUNK);
          chunk.length > 0;
          chunk = content.readNBytes(MAX_CHUNK)) {
        write("DATA", chunk.length);
        out.write(chunk);
      }
    }
    write("DONE", 0);
  }

  private String readId() throws IOException {
    return new String(in.readNBytes(4), StandardCharsets.US_ASCII);
  }

  private byte[] readChunk() throws IOException {
    int length = Integer.reverseBytes(in.readInt());
    if (length < 0 || length > MAX_CHUNK) {
      throw new IOException("sync chunk of " + length + " bytes");
    }
    return in.readNBytes(length);
  }

  private void write(String id, int... numbers) throws IOException {
    ByteBuffer message =
        ByteBuffer.allocate(4 + 4 * numbers.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(id.getBytes(StandardCharsets.US_ASCII));
    Arrays.stream(numbers).forEach(message::putInt);
    out.write(message.array());
  }
}

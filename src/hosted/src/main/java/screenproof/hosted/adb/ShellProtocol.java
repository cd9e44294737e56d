package screenproof.hosted.adb;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import screenproof.hosted.shell.Shell;

/** Shell v2: each packet is an id byte, a little-endian length and data. */
final class ShellProtocol {
  private static final int STDIN = 0;
  private static final int STDOUT = 1;
  private static final int STDERR = 2;
  private static final int EXIT = 3;
  private static final int CLOSE_STDIN = 4;
  private static final int MAX_PACKET = 1 << 18;

  private ShellProtocol() {}

  static void run(String command, DataInputStream in, OutputStream out) throws IOException {
    OutputStream stdout = new BufferedOutputStream(packets(STDOUT, out));
    OutputStream stderr = new BufferedOutputStream(packets(STDERR, out));
    InputStream stdin = stdin(in);
    int status = Shell.run(command, stdin, stdout, stderr);
    stdout.flush();
    stderr.flush();
    packets(EXIT, out).write(status);
  }

  private static OutputStream packets(int id, OutputStream out) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
      }

      @Override
      public void write(byte[] data, int offset, int length) throws IOException {
        for (int done = 0; done < length; done += MAX_PACKET) {
          int size = Math.min(MAX_PACKET, length - done);
          out.write(
              ByteBuffer.allocate(5)
                  .order(ByteOrder.LITTLE_ENDIAN)
                  .put((byte) id)
                  .putInt(size)
                  .array());
          out.write(data, offset + done, size);
        }
      }
    };
  }

  private static InputStream stdin(DataInputStream in) {
    return new InputStream() {
      private int left;
      private boolean closed;

      @Override
      public int read() throws IOException {
        while (left == 0 && !closed) {
          int id = in.read();
          closed = id < 0 || id == CLOSE_STDIN;
          left = id < 0 ? 0 : Integer.reverseBytes(in.readInt());
          if (id != STDIN) {
            in.skipNBytes(left);
            left = 0;
          }
        }
        if (closed) {
          return -1;
        }
        left--;
        return in.read();
      }
    };
  }
}

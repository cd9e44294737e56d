package screenproof.hosted.shell;

import android.graphics.PixelFormat;
import android.view.KeyEvent;
import android.view.MotionEvent;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import screenproof.hosted.runtime.HostLimit;
import screenproof.hosted.runtime.Scheduler;
import screenproof.hosted.runtime.Storage;
import screenproof.hosted.screen.Hierarchy;
import screenproof.hosted.screen.Keyboard;
import screenproof.hosted.screen.Screenshot;
import screenproof.hosted.screen.Touchscreen;
import screenproof.hosted.server.SystemServer;

/** The commands that touch or read the screen. */
final class ScreenCommands {
  private static final int TAP_MILLIS = 32;
  private static final int LONGEST_SWIPE_MILLIS = 60_000;
  static final String NO_WINDOW = "ERROR: null root node returned by UiTestAutomationBridge.";

  private static final Touchscreen TOUCHSCREEN = new Touchscreen(SystemServer.get());

  private ScreenCommands() {}

  static void input(Call call) {
    HostLimit.beginStep();
    call.flag("touchscreen");
    call.flag("keyboard");
    String command = call.next();
    switch (command) {
      case "tap" -> {
        int x = call.nextNumber();
        int y = call.nextNumber();
        TOUCHSCREEN.swipe(x, y, x, y, TAP_MILLIS);
      }
      case "swipe" ->
          TOUCHSCREEN.swipe(
              call.nextNumber(),
              call.nextNumber(),
              call.nextNumber(),
              call.nextNumber(),
              Math.min(LONGEST_SWIPE_MILLIS, Long.parseLong(call.nextOr("300"))));
      case "motionevent" -> {
        int action = List.of("DOWN", "UP", "MOVE", "CANCEL").indexOf(call.next());
        if (action < 0) {
          throw new Call.Failure("Error: motionevent takes DOWN, UP, MOVE or CANCEL");
        }
        TOUCHSCREEN.touch(action, call.nextNumber(), call.nextNumber());
        if (action != MotionEvent.ACTION_UP) {
          return;
        }
      }
      case "keyevent" -> {
        for (String key : call.operands()) {
          int code = key.matches("\\d+") ? Integer.parseInt(key) : keyCode(key);
          SystemServer.change(() -> Keyboard.press(SystemServer.get(), code));
          Scheduler.pass(Duration.ZERO);
        }
      }
      case "text" -> {
        String text = call.next().replace("%s", " ");
        // A phone maps text through its key map, and types nothing if one character is not in it.
        if (!text.matches("[\\x20-\\x7e\\n\\t]*")) {
          throw new Call.Failure(
              "java.lang.NullPointerException: Attempt to get length of null array");
        }
        Keyboard.type(SystemServer.get(), text, false);
      }
      default -> throw Call.unknown("input " + command);
    }
    Scheduler.settle();
  }

  static void doubleTap(int x, int y) {
    final int pauseMillis = 60;
    HostLimit.beginStep();
    TOUCHSCREEN.swipe(x, y, x, y, TAP_MILLIS);
    Scheduler.pass(Duration.ofMillis(pauseMillis));
    TOUCHSCREEN.swipe(x, y, x, y, TAP_MILLIS);
    Scheduler.settle();
  }

  static void screencap(Call call) throws IOException {
    boolean png = call.flag("-p");
    call.option("-d");
    String percent = call.option("--percent");
    String file = call.nextOr(null);
    Screenshot.Pixels pixels =
        Screenshot.take(
            SystemServer.get(),
            percent == null ? 100 : Math.max(1, Math.min(100, Integer.parseInt(percent))));
    OutputStream out = file == null ? call.out : Files.newOutputStream(Storage.resolve(file));
    if (png || (file != null && file.endsWith(".png"))) {
      pixels.writePng(out);
    } else {
      final int srgb = 1;
      out.write(
          ByteBuffer.allocate(16)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putInt(pixels.width())
              .putInt(pixels.height())
              .putInt(PixelFormat.RGBA_8888)
              .putInt(srgb)
              .array());
      pixels.writeRgba(out);
    }
    if (file != null) {
      out.close();
    }
  }

  /** Like the real one, it reports a failure only in words. */
  static void uiautomator(Call call) throws IOException {
    String command = call.next();
    if (!command.equals("dump")) {
      throw Call.unknown("uiautomator " + command);
    }
    Set<Hierarchy.Extra> extras =
        call.flag("--windows") ? Set.of(Hierarchy.Extra.ALL_WINDOWS) : Set.of();
    String file = call.operands().stream().findFirst().orElse("/sdcard/window_dump.xml");
    Optional<String> xml = Hierarchy.dump(SystemServer.get(), extras);
    if (xml.isEmpty()) {
      call.err.println(NO_WINDOW);
      return;
    }
    if (file.equals("/dev/tty")) {
      call.out.print(xml.get());
    } else {
      Files.writeString(Storage.resolve(file), xml.get());
    }
    call.out.println("UI hierchary dumped to: " + file);
  }

  /** An unknown name is KEYCODE_UNKNOWN, as on a phone. */
  private static int keyCode(String name) {
    try {
      return KeyEvent.class
          .getField(name.startsWith("KEYCODE_") ? name : "KEYCODE_" + name)
          .getInt(null);
    } catch (ReflectiveOperationException e) {
      return KeyEvent.KEYCODE_UNKNOWN;
    }
  }
}

package screenproof.hosted.runtime;

import android.app.ActivityThread;
import android.graphics.Bitmap;
import android.os.SystemProperties;
import android.util.Log;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Loads the app's native libraries, through {@code native/loader}. Each life of the app gets its
 * own copies, and their threads and memory go with it.
 */
public final class NativeCode {
  /** A native method that no library has been found to export yet. */
  public record Unbound(Class<?> owner, String name, String descriptor) {}

  /** In the order of {@code Ending::Kind}. */
  private enum Ending {
    RETURNED,
    CRASHED,
    MET_LIMIT,
    EXITED,
    LIFE_IS_OVER
  }

  /** A thread that computes for longer is left to it. */
  private static final long PATIENCE = TimeUnit.SECONDS.toNanos(2);

  private static final Set<String> LOADED = new HashSet<>();
  private static final List<Unbound> UNBOUND = new ArrayList<>();
  private static final Map<Bitmap, ByteBuffer> LOCKED = new ConcurrentHashMap<>();
  private static final Object LOADING = new Object();

  private static Path loader;
  private static boolean isPrepared;
  private static volatile boolean isAlive;
  private static volatile long idleAt;

  private NativeCode() {}

  public static void setLoader(Path library) {
    loader = library;
  }

  /** What {@code System.loadLibrary} and {@code System.load} do. */
  public static void load(String nameOrPath) {
    String file =
        nameOrPath.contains("/")
            ? nameOrPath.substring(nameOrPath.lastIndexOf('/') + 1)
            : System.mapLibraryName(nameOrPath);
    if (NativeMethods.LIBRARIES.contains(file)) {
      return;
    }
    ProcessLoader process = AppProcess.currentLoader();
    process.requireLoadable(file);
    String path = nameOrPath.contains("/") ? nameOrPath : file;
    synchronized (LOADING) {
      AppProcess.exitIfKilled();
      begin(process);
      if (LOADED.contains(file)) {
        return;
      }
      String error = open(path);
      if (error != null) {
        throw new UnsatisfiedLinkError("dlopen failed: " + error);
      }
      LOADED.add(file);
      synchronized (UNBOUND) {
        UNBOUND.removeIf(NativeCode::bind);
      }
      runOnLoad(path);
    }
  }

  /** Takes the native methods of a class that has just been defined. */
  public static void declare(List<Unbound> methods) {
    synchronized (UNBOUND) {
      methods.stream().filter(method -> !isAlive || !bind(method)).forEach(UNBOUND::add);
    }
  }

  /** Whether a thread is at work in native code, and has not been for long. */
  static boolean isBusy() {
    if (!isAtWork()) {
      idleAt = System.nanoTime();
    }
    return isAtWork() && System.nanoTime() - idleAt < PATIENCE;
  }

  static boolean isAtWork() {
    return isAlive && isAnyThreadAtWork();
  }

  /** The process has died. */
  static void end() {
    if (isAlive) {
      isAlive = false;
      endLife();
    }
    synchronized (UNBOUND) {
      UNBOUND.clear();
    }
    LOCKED.clear();
  }

  private static void begin(ProcessLoader process) {
    if (!isPrepared) {
      System.load(loader.toString());
      prepare(AppThreads.GROUP);
      isPrepared = true;
    }
    if (!isAlive) {
      LOADED.clear();
      beginLife(process.libraryFolder().toString());
      idleAt = System.nanoTime();
      isAlive = true;
    }
  }

  private static boolean bind(Unbound method) {
    String symbol =
        "Java_" + mangle(method.owner().getName().replace('.', '/')) + "_" + mangle(method.name());
    String parameters = method.descriptor().substring(1, method.descriptor().indexOf(')'));
    return Stream.of(symbol, symbol + "__" + mangle(parameters))
        .anyMatch(name -> bind(method.owner(), method.name(), method.descriptor(), name));
  }

  /** As "Resolving Native Method Names" of the JNI specification has it. */
  static String mangle(String name) {
    StringBuilder out = new StringBuilder();
    for (char letter : name.toCharArray()) {
      int escape = "_;[".indexOf(letter);
      if (letter == '/') {
        out.append('_');
      } else if (escape >= 0) {
        out.append('_').append(escape + 1);
      } else if (letter < 128 && Character.isLetterOrDigit(letter)) {
        out.append(letter);
      } else {
        out.append(String.format(Locale.ROOT, "_0%04x", (int) letter));
      }
    }
    return out.toString();
  }

  private static native void prepare(ThreadGroup threads);

  private static native void beginLife(String folder);

  private static native void endLife();

  private static native boolean isAnyThreadAtWork();

  private static native String open(String path);

  private static native void runOnLoad(String path);

  private static native boolean bind(Class<?> owner, String name, String descriptor, String symbol);

  // Native code calls the rest.

  static void onEnding(int kind, byte[] why) {
    switch (Ending.values()[kind]) {
      case CRASHED -> AppProcess.dieOfSignal(text(why));
      case MET_LIMIT -> AppProcess.dieOf(new HostLimit(text(why), null));
      case EXITED -> AppProcess.exitCurrent();
      default -> {}
    }
    throw new ProcessKilled();
  }

  static Class<?> findClass(String name) throws ClassNotFoundException {
    return Class.forName(name.replace('/', '.'), false, AppProcess.currentLoader());
  }

  static byte[] log(byte[] line, Object unused) {
    String[] parts = text(line).split("\n", 3);
    Log.println(Math.max(Log.VERBOSE, Integer.parseInt(parts[0])), parts[1], parts[2]);
    return null;
  }

  static byte[] property(byte[] name, Object unused) {
    return SystemProperties.get(text(name)).getBytes(StandardCharsets.UTF_8);
  }

  static byte[] reach(byte[] host, Object unused) {
    return Network.admitForNativeCode(text(host)) ? host : null;
  }

  static byte[] asset(byte[] name, Object unused) throws IOException {
    try (InputStream in = ActivityThread.currentApplication().getAssets().open(text(name))) {
      return in.readAllBytes();
    }
  }

  /** An {@code AndroidBitmapInfo}. The pixels are always offered as RGBA. */
  static byte[] describeBitmap(byte[] unused, Object object) {
    Bitmap bitmap = (Bitmap) object;
    final int rgba8888 = 1;
    return words(5 * Integer.BYTES)
        .putInt(bitmap.getWidth())
        .putInt(bitmap.getHeight())
        .putInt(bitmap.getWidth() * Integer.BYTES)
        .putInt(rgba8888)
        .array();
  }

  static byte[] lockPixels(byte[] unused, Object object) {
    Bitmap bitmap = (Bitmap) object;
    int[] pixels = new int[bitmap.getWidth() * bitmap.getHeight()];
    bitmap.getPixels(pixels, 0, bitmap.getWidth(), 0, 0, bitmap.getWidth(), bitmap.getHeight());
    ByteBuffer copy =
        LOCKED.computeIfAbsent(
            bitmap, absent -> ByteBuffer.allocateDirect(pixels.length * Integer.BYTES));
    copy.asIntBuffer()
        .put(Arrays.stream(pixels).map(argb -> Integer.rotateLeft(argb, Byte.SIZE)).toArray());
    return words(Long.BYTES).putLong(Reflect.get(copy, "address")).array();
  }

  static byte[] unlockPixels(byte[] unused, Object object) {
    Bitmap bitmap = (Bitmap) object;
    IntBuffer copy = LOCKED.remove(bitmap).asIntBuffer();
    int[] pixels = new int[copy.remaining()];
    Arrays.setAll(pixels, i -> Integer.rotateRight(copy.get(i), Byte.SIZE));
    if (bitmap.isMutable()) {
      bitmap.setPixels(pixels, 0, bitmap.getWidth(), 0, 0, bitmap.getWidth(), bitmap.getHeight());
    }
    return unused;
  }

  private static ByteBuffer words(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static String text(byte[] bytes) {
    return new String(bytes, StandardCharsets.UTF_8);
  }
}

package screenproof.hosted.dex;

import com.googlecode.d2j.node.DexFileNode;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import org.objectweb.asm.ClassReader;
import screenproof.hosted.runtime.HostLimit;
import screenproof.hosted.runtime.Storage;

/**
 * An APK's classes as JVM bytecode. A class is converted when it is first needed, or shortly before
 * on another core, and cached on disk by its content, so a new build converts only what changed.
 */
public final class AppCode implements Closeable {
  /** By their files. A loader of the app's own asks for the same at each launch. */
  private static final Map<List<Path>, AppCode> OPEN = new HashMap<>();

  private final List<Path> apks;
  private final long size;
  private final NativeLibraries libraries;
  private final DexIndex dex;
  private final Map<String, FutureTask<byte[]>> converted = new ConcurrentHashMap<>();
  private final BlockingDeque<String> likelyNext = new LinkedBlockingDeque<>();
  private final Set<String> loaded = ConcurrentHashMap.newKeySet();
  private final Map<String, List<String>> namesUsed = new ConcurrentHashMap<>();
  private final Map<String, List<org.objectweb.asm.commons.Method>> nativeMethods =
      new ConcurrentHashMap<>();
  private final Thread prefetcher = new Thread(this::prefetch, "prefetch");

  private volatile Coverage coverage;

  private AppCode(List<Path> apks) throws IOException {
    this.apks = apks;
    this.size = sizeOf(apks);
    this.dex = new DexIndex(apks);
    this.libraries =
        new NativeLibraries(
            Path.of(apks.isEmpty() ? "/" : apks.get(0).toString()).resolveSibling("lib/x86_64"));
    prefetcher.setDaemon(true);
  }

  /** For an app's APKs, the base first. */
  public static AppCode install(List<Path> apks) throws IOException {
    AppCode code = new AppCode(apks);
    code.libraries.unpack(apks);
    code.prefetcher.start();
    synchronized (OPEN) {
      OPEN.put(apks, code);
    }
    return code;
  }

  /** For dex files or archives that an app loads itself. */
  static AppCode of(List<Path> files) {
    synchronized (OPEN) {
      try {
        if (!OPEN.containsKey(files) || OPEN.get(files).size != sizeOf(files)) {
          OPEN.put(files, new AppCode(files));
        }
        return OPEN.get(files);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static long sizeOf(List<Path> files) {
    return files.stream().mapToLong(file -> file.toFile().length()).sum();
  }

  /**
   * Counts the blocks of the code that lies beside these classes, in each class that is loaded from
   * now on.
   */
  public void watch(List<String> ownClasses) {
    if (coverage == null) {
      coverage = new Coverage(dex, ownClasses);
    }
    coverage.forget();
  }

  /** Null unless it is watched. */
  public Coverage coverage() {
    return coverage;
  }

  /** By the name of each outer class of the app's own, a digest of it and of what it nests. */
  public Map<String, String> ownDigests() {
    final int most = 3000;
    Map<String, String> digests = new java.util.TreeMap<>();
    dex.names().stream()
        .filter(coverage::isOwn)
        .sorted()
        .limit(most)
        .forEach(
            name ->
                digests.merge(
                    name.split("\\$")[0],
                    ClassDigest.of(dex.readWithFamily(name)),
                    String::concat));
    return digests;
  }

  public NativeLibraries libraries() {
    return libraries;
  }

  URL[] urls() {
    URL[] urls = new URL[apks.size()];
    try {
      for (int i = 0; i < urls.length; i++) {
        urls[i] = apks.get(i).toUri().toURL();
      }
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
    return urls;
  }

  @Override
  public String toString() {
    return apks.toString();
  }

  List<String> classNames() {
    return dex.names().stream().map(name -> name.replace('/', '.')).toList();
  }

  List<org.objectweb.asm.commons.Method> nativeMethodsOf(String name) {
    return nativeMethods.get(name);
  }

  /** Takes an internal name, such as {@code com/example/Main}. */
  boolean has(String name) {
    return dex.has(name);
  }

  /** The bytecode of a class that is about to be defined. */
  byte[] load(String name) {
    byte[] bytes = bytecode(name);
    if (loaded.add(name)) {
      ClassReader reader = new ClassReader(bytes);
      char[] buffer = new char[reader.getMaxStringLength()];
      final int classTag = 7;
      for (int i = reader.getItemCount() - 1; i > 0; i--) {
        int offset = reader.getItem(i);
        if (offset > 0 && reader.readByte(offset - 1) == classTag) {
          String used = reader.readUTF8(offset, buffer);
          if (dex.has(used) && !converted.containsKey(used)) {
            likelyNext.addFirst(used);
          }
        }
      }
    }
    return coverage == null ? bytes : coverage.instrument(name, bytes);
  }

  /**
   * The names of the app's own methods and activities that a method's code uses. Empty if it
   * branches, and so may serve several purposes.
   */
  public List<String> namesUsedBy(String type, String method) {
    return dex.has(type)
        ? namesUsed.computeIfAbsent(type + "." + method, unused -> CallNames.in(dex, type, method))
        : List.of();
  }

  @Override
  public void close() {
    prefetcher.interrupt();
    synchronized (OPEN) {
      OPEN.clear();
    }
  }

  private void prefetch() {
    try {
      while (true) {
        String name = likelyNext.takeFirst();
        if (!converted.containsKey(name)) {
          task(name).run();
        }
      }
    } catch (InterruptedException e) {
      likelyNext.clear();
    }
  }

  private FutureTask<byte[]> task(String name) {
    return converted.computeIfAbsent(
        name,
        unused ->
            new FutureTask<>(
                () ->
                    AppRewriter.rewrite(
                        cachedConversion(name),
                        dex,
                        nativeMethods.computeIfAbsent(name, absent -> new ArrayList<>()))));
  }

  private byte[] bytecode(String name) {
    FutureTask<byte[]> task = task(name);
    task.run();
    try {
      return com.google.common.util.concurrent.Uninterruptibles.getUninterruptibly(task);
    } catch (ExecutionException e) {
      throw new HostLimit("could not convert the class " + name + " to JVM code", e.getCause());
    }
  }

  private byte[] cachedConversion(String name) {
    DexFileNode family = dex.readWithFamily(name);
    String digest = ClassDigest.of(family);
    File file =
        Storage.cache()
            .resolve("classes-" + DexConverter.VERSION)
            .resolve(digest.substring(0, 2))
            .resolve(digest)
            .toFile();
    // Streams, not channels: an interrupted app thread must still be able to load a class.
    try (InputStream in = new FileInputStream(file)) {
      return in.readAllBytes();
    } catch (IOException notCached) {
      byte[] bytes = new DexConverter().convert(family);
      store(file, bytes);
      return bytes;
    }
  }

  /** Other devices share the cache, so a file appears whole or not at all. */
  private static void store(File file, byte[] bytes) {
    File partial =
        new File(file + "." + ProcessHandle.current().pid() + "." + Thread.currentThread().getId());
    file.getParentFile().mkdirs();
    try (OutputStream out = new FileOutputStream(partial)) {
      out.write(bytes);
    } catch (IOException e) {
      partial.delete(); // A full or read-only cache only costs time.
      return;
    }
    partial.renameTo(file);
  }
}

package screenproof.hosted.dex;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** Stands in for {@code dalvik.system.DexFile}, by which libraries list the app's classes. */
public final class DexListing {
  private final String path;

  public DexListing(String path) throws IOException {
    if (!Files.isRegularFile(Path.of(path))) {
      throw new IOException("No original dex files found for dex location " + path);
    }
    this.path = path;
  }

  public DexListing(File file) throws IOException {
    this(file.getPath());
  }

  public static DexListing loadDex(String path, String optimized, int flags) throws IOException {
    return new DexListing(path);
  }

  public String getName() {
    return path;
  }

  public Enumeration<String> entries() {
    return Collections.enumeration(AppCode.of(List.of(Path.of(path))).classNames());
  }

  /** Null if there is no such class. */
  public Class<?> loadClass(String name, ClassLoader loader) {
    try {
      return loader.loadClass(name.replace('/', '.'));
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  public void close() {}
}

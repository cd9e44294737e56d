package screenproof.hosted.runtime;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The device's file system, a folder that lives as long as the device. */
public final class Storage {
  private static Path root;
  private static Path cache;

  private Storage() {}

  public static void open(Path folder, Path cacheFolder) throws IOException {
    root = folder.toAbsolutePath();
    cache = cacheFolder;
    delete(root);
    Files.createDirectories(resolve("/data/local/tmp"));
    wipeShared();
  }

  /** Leaves {@code /sdcard} as on a new phone. */
  public static void wipeShared() throws IOException {
    delete(resolve("/sdcard"));
    for (String folder : List.of("DCIM", "Documents", "Download", "Movies", "Music", "Pictures")) {
      Files.createDirectories(resolve("/sdcard/" + folder));
    }
  }

  /** The folder that outlives the device. */
  public static Path cache() {
    return cache;
  }

  /** Maps a path on the device into the folder. No path leads out of it. */
  public static Path resolve(String devicePath) {
    String path =
        Path.of("/", devicePath)
            .normalize()
            .toString()
            .replaceFirst(
                "^(/sdcard|/mnt/sdcard|/storage/self/primary)(?=/|$)", "/storage/emulated/0")
            .replaceFirst("^/data/data(?=/|$)", "/data/user/0");
    return root.resolve(path.substring(1));
  }

  /**
   * Maps an absolute path that app code names into the folder, unless it came from there. The
   * kernel's own trees are the same on any Linux, and stay.
   */
  public static String confine(String path) {
    if (path == null
        || !path.startsWith("/")
        || path.startsWith(root.getParent() + "/")
        || path.matches("/(proc|sys|dev)/.*")) {
      return path;
    }
    try {
      return resolve(path).toString();
    } catch (InvalidPathException e) {
      return path; // No file has such a name.
    }
  }

  /** Copies a tree into a folder, which may exist. */
  public static void copy(Path from, Path to) throws IOException {
    Files.createDirectories(from);
    try (Stream<Path> tree = Files.walk(from)) {
      for (Path entry : tree.toList()) {
        Path target = to.resolve(from.relativize(entry).toString());
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          Files.createDirectories(target);
        } else {
          Files.copy(entry, target, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
        }
      }
    }
  }

  /** Deletes a file or a tree, following no link. A missing one is fine. */
  public static void delete(Path path) {
    if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try (Stream<Path> tree = Files.walk(path)) {
      for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(entry);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

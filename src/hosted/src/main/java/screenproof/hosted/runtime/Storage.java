package screenproof.hosted.runtime;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The device's file system, a folder that lives as long as the device. The preloaded library leads
 * every path there, so Java code uses the paths of a phone.
 */
public final class Storage {
  /** What a phone's toybox has and apps run. There is no {@code su}. */
  private static final List<String> TOOLS =
      List.of(
          "sh cat chmod cp date df du echo env false find grep head id ln ls md5sum mkdir mv printenv pwd rm rmdir sed sleep sort stat tail touch true uname wc which"
              .split(" "));

  private static Path root;
  private static Path cache;

  private Storage() {}

  /** Takes paths of the machine. */
  public static void open(Path folder, Path cacheFolder, Path fonts) throws IOException {
    root = folder;
    cache = cacheFolder;
    for (String name :
        List.of(
            "/data/local/tmp",
            "/data/user/0",
            "/data/system",
            "/mnt",
            "/storage/self",
            "/system/bin")) {
      Files.createDirectories(Path.of(name));
    }
    wipeShared();
    Files.createSymbolicLink(Path.of("/sdcard"), Path.of("storage/emulated/0"));
    Files.createSymbolicLink(Path.of("/mnt/sdcard"), Path.of("../sdcard"));
    Files.createSymbolicLink(Path.of("/storage/self/primary"), Path.of("../emulated/0"));
    Files.createSymbolicLink(Path.of("/data/data"), Path.of("user/0"));
    Files.createSymbolicLink(Path.of("/system/fonts"), fonts);
    for (String tool : TOOLS) {
      // Through /proc, the link's target is not taken for a path of the device.
      Path program = Path.of("/proc/self/root/bin", tool);
      Files.createSymbolicLink(
          Path.of("/system/bin", tool),
          Files.exists(program) ? program : Path.of("/proc/self/root/usr/bin", tool));
    }
  }

  /** Leaves {@code /sdcard} and the system's providers as on a new phone. */
  public static void wipeShared() throws IOException {
    delete(resolve("/sdcard"));
    delete(resolve("/data/system/providers"));
    Files.createDirectories(resolve("/data/system/providers"));
    for (String folder : List.of("DCIM", "Documents", "Download", "Movies", "Music", "Pictures")) {
      Files.createDirectories(resolve("/sdcard/" + folder));
    }
  }

  /** The folder that outlives the device. */
  public static Path cache() {
    return cache;
  }

  /** A path on the device, without the links that a phone has too. */
  public static Path resolve(String devicePath) {
    return Path.of(
        Path.of("/", devicePath)
            .normalize()
            .toString()
            .replaceFirst(
                "^(/sdcard|/mnt/sdcard|/storage/self/primary)(?=/|$)", "/storage/emulated/0")
            .replaceFirst("^/data/data(?=/|$)", "/data/user/0"));
  }

  /** For a program that runs without the preloaded library. */
  public static String onMachine(Path devicePath) {
    return root + devicePath.toString();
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

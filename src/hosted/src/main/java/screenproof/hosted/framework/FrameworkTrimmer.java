package screenproof.hosted.framework;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Copies, at build time, the android-all jar without the parts that no app can use here. */
public final class FrameworkTrimmer {
  /** Other machines' libraries, and Android's system server but for what client code names. */
  private static final Pattern UNUSED =
      Pattern.compile(
          "/native/(?!linux/x86_64/).*"
              + "|/com/android/server/(?!LocalServices|SystemConfig|pm/pkg/|vcn/repackaged/|.*Flags).*\\.class");

  private FrameworkTrimmer() {}

  /** Takes the jar, and the one to write. */
  public static void main(String[] args) throws IOException {
    Path partial =
        Files.copy(
            Path.of(args[0]), Path.of(args[1] + ".part"), StandardCopyOption.REPLACE_EXISTING);
    try (FileSystem jar = FileSystems.newFileSystem(partial);
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      for (Path entry : entries.filter(Files::isRegularFile).toList()) {
        if (UNUSED.matcher(entry.toString()).matches()) {
          Files.delete(entry);
        }
      }
    }
    Files.move(partial, Path.of(args[1]), StandardCopyOption.REPLACE_EXISTING);
  }
}

package screenproof.hosted.dex;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import screenproof.hosted.runtime.HostLimit;

/** The native libraries of an app's APKs. */
public final class NativeLibraries {
  private static final Pattern LIBRARY = Pattern.compile("lib/([^/]+)/([^/]+\\.so)");
  private static final String OWN_ABI = "x86_64";

  private final Path folder;

  /** The ABIs that each file exists for. */
  private final Map<String, Set<String>> abis = new HashMap<>();

  NativeLibraries(Path folder) {
    this.folder = folder;
  }

  /** Unpacks those that can run here, as an install does. */
  void unpack(List<Path> apks) throws IOException {
    Files.createDirectories(folder);
    for (Path apk : apks) {
      try (ZipFile zip = new ZipFile(apk.toFile())) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          Matcher name = LIBRARY.matcher(entry.getName());
          if (!name.matches()) {
            continue;
          }
          abis.computeIfAbsent(name.group(2), unused -> new TreeSet<>()).add(name.group(1));
          if (name.group(1).equals(OWN_ABI)) {
            try (InputStream in = zip.getInputStream(entry)) {
              Files.copy(in, folder.resolve(name.group(2)), StandardCopyOption.REPLACE_EXISTING);
            }
          }
        }
      }
    }
  }

  public Path folder() {
    return folder;
  }

  /** Throws if a phone could load a library and the host cannot. */
  void requireLoadable(String file) {
    Set<String> built = abis.getOrDefault(file, Set.of(OWN_ABI));
    if (!file.equals("libflutter.so") && built.contains(OWN_ABI)) {
      return;
    }
    String limit =
        file.equals("libflutter.so")
            ? "Flutter, which draws with a GPU. Use an emulator, or test the app's web build"
            : file
                + " for "
                + OWN_ABI
                + ": the APK has it for "
                + String.join(" and ", built)
                + " alone. Add "
                + OWN_ABI
                + " to abiFilters";
    HostLimit.touch(limit);
    throw new UnsatisfiedLinkError(limit);
  }
}

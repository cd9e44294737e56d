package screenproof.hosted.runtime;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;

/** The variables and properties that an app reads, as a phone has them. */
public final class AppEnvironment {
  private static final Map<String, String> VARIABLES =
      Map.of(
          "PATH",
          "/system/bin",
          "ANDROID_ROOT",
          "/system",
          "ANDROID_DATA",
          "/data",
          "ANDROID_STORAGE",
          "/storage",
          "EXTERNAL_STORAGE",
          "/sdcard");

  /** MultiDex asks the version, to know that it has nothing to do. */
  private static final Map<String, String> PROPERTIES =
      Map.of(
          "java.vm.version",
          "2.1.0",
          "java.home",
          "/apex/com.android.art",
          "java.class.path",
          ".",
          "java.library.path",
          "/system/lib64",
          "user.home",
          "",
          "user.dir",
          "/",
          "user.name",
          "root",
          "os.arch",
          "x86_64");

  /** These tell of the JVM's place on the machine. */
  private static final Pattern HIDDEN = Pattern.compile("(sun\\.(boot|java)|jdk|robolectric)\\..*");

  private AppEnvironment() {}

  public static Map<String, String> getenv() {
    return VARIABLES;
  }

  public static String getenv(String name) {
    return VARIABLES.get(name);
  }

  public static String getProperty(String name) {
    if (name.equals("java.io.tmpdir")) {
      return cacheFolder().getPath();
    }
    return HIDDEN.matcher(name).matches()
        ? null
        : PROPERTIES.getOrDefault(name, System.getProperty(name));
  }

  public static String getProperty(String name, String otherwise) {
    String value = getProperty(name);
    return value == null ? otherwise : value;
  }

  /** A copy. */
  public static Properties getProperties() {
    Properties all = new Properties();
    for (String name : System.getProperties().stringPropertyNames()) {
      all.compute(name, (unused, absent) -> getProperty(name));
    }
    return all;
  }

  public static File createTempFile(String prefix, String suffix) throws IOException {
    return createTempFile(prefix, suffix, null);
  }

  public static File createTempFile(String prefix, String suffix, File folder) throws IOException {
    return File.createTempFile(prefix, suffix, folder == null ? cacheFolder() : folder);
  }

  private static File cacheFolder() {
    File folder = new File("/data/user/0/" + AppProcess.currentPackage() + "/cache");
    folder.mkdirs();
    return folder;
  }
}

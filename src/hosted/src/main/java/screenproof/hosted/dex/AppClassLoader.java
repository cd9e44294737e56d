package screenproof.hosted.dex;

import com.google.common.hash.Hashing;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.ResourceBundle;
import java.util.regex.Pattern;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.NativeCode;
import screenproof.hosted.runtime.ProcessLoader;

/**
 * A process's classes. It sees the framework and the JDK, and none of the host's libraries. App
 * code gets it in place of each of Android's dex class loaders, and so it has their constructors.
 */
public class AppClassLoader extends ProcessLoader {
  private static final Pattern BOOT_CLASS =
      Pattern.compile(
          "(javax?|sun|jdk|dalvik|libcore|android|com\\.android|screenproof\\.hosted"
              + "|androidx\\.window\\.extensions|org\\.(json|xml|xmlpull|w3c|apache\\.(http|commons\\.(logging|codec))))\\..*");

  /** Parts of android-all that an app on a phone brings itself, or may override. */
  private static final Pattern APP_CLASS =
      Pattern.compile(
          "android\\.(support|arch|databinding)\\..*|javax\\.(inject|annotation)\\..*|org\\.apache\\..*|com\\.android\\.(?!internal\\.).*");

  static {
    registerAsParallelCapable();
  }

  private final AppCode code;

  /** Null for the process's own loader. */
  private final ClassLoader first;

  private final Class<?> life;

  public AppClassLoader(AppCode code) {
    super(code.urls(), null);
    this.code = code;
    this.first = null;
    try (InputStream in = Life.class.getResourceAsStream("Life.class")) {
      byte[] bytes = in.readAllBytes();
      life = defineClass(Life.class.getName(), bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private AppClassLoader(List<Path> files, ClassLoader parent) {
    super(AppCode.of(files).urls(), parent);
    this.code = AppCode.of(files);
    this.first = parent == null ? ClassLoader.getPlatformClassLoader() : parent;
    this.life = ((AppClassLoader) AppProcess.currentLoader()).life;
  }

  public AppClassLoader(String paths, ClassLoader parent) {
    this(
        Arrays.stream(paths.split(":")).map(Path::of).filter(Files::isRegularFile).toList(),
        parent);
  }

  public AppClassLoader(String paths, String libraries, ClassLoader parent) {
    this(paths, parent);
  }

  public AppClassLoader(String paths, String optimized, String libraries, ClassLoader parent) {
    this(paths, parent);
  }

  public AppClassLoader(String paths, File optimized, String libraries, ClassLoader parent) {
    this(paths, parent);
  }

  public AppClassLoader(ByteBuffer dex, ClassLoader parent) {
    this(new ByteBuffer[] {dex}, parent);
  }

  public AppClassLoader(ByteBuffer[] dexes, ClassLoader parent) {
    this(Arrays.stream(dexes).map(AppClassLoader::store).toList(), parent);
  }

  /** Whether a phone's class of this name wins over the APK's, which is then a compiler's stub. */
  static boolean isSystemClass(String name) {
    return BOOT_CLASS.matcher(name).matches() && !APP_CLASS.matcher(name).matches();
  }

  public AppCode code() {
    return code;
  }

  @Override
  public String findLibrary(String name) {
    Path file = libraryFolder().resolve(System.mapLibraryName(name));
    return Files.exists(file) ? file.toString() : null;
  }

  @Override
  protected Path libraryFolder() {
    return ((AppClassLoader) AppProcess.currentLoader()).code.libraries().folder();
  }

  @Override
  protected void requireLoadable(String file) {
    code.libraries().requireLoadable(file);
  }

  @Override
  protected void kill() {
    try {
      life.getMethod("end").invoke(null);
      ResourceBundle.clearCache(this);
      close();
    } catch (ReflectiveOperationException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> type =
          first != null && name.equals(Life.class.getName()) ? life : findLoadedClass(name);
      if (type != null) {
        return type;
      }
      boolean isOwn = code.has(name.replace('.', '/'));
      boolean isBoot =
          BOOT_CLASS.matcher(name).matches() && !(isOwn && APP_CLASS.matcher(name).matches());
      if (isBoot || first != null) {
        try {
          return (isSystemClass(name) || first == null ? ClassLoader.getSystemClassLoader() : first)
              .loadClass(name);
        } catch (ClassNotFoundException e) {
          // It may be among this loader's own.
        }
      }
      return findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String path = name.replace('.', '/');
    if (!code.has(path)) {
      throw new ClassNotFoundException("Didn't find class \"" + name + "\" in " + code);
    }
    AppProcess.exitIfKilled();
    byte[] bytes = timed(() -> code.load(path));
    Class<?> type = defineClass(name, bytes, 0, bytes.length);
    NativeCode.declare(
        code.nativeMethodsOf(path).stream()
            .map(method -> new NativeCode.Unbound(type, method.getName(), method.getDescriptor()))
            .toList());
    return type;
  }

  private static Path store(ByteBuffer dex) {
    byte[] bytes = new byte[dex.remaining()];
    dex.duplicate().get(bytes);
    try {
      return Files.write(
          Path.of("/data/local/tmp", Hashing.murmur3_128().hashBytes(bytes) + ".dex"), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

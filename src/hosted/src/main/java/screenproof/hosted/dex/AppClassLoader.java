package screenproof.hosted.dex;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ResourceBundle;
import java.util.regex.Pattern;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.ProcessLoader;

/** A process's classes. It sees the framework and the JDK, and none of the host's libraries. */
public final class AppClassLoader extends ProcessLoader {
  private static final Pattern BOOT_CLASS =
      Pattern.compile(
          "(javax?|sun|jdk|dalvik|libcore|android|com\\.android|screenproof\\.hosted"
              + "|androidx\\.window\\.extensions|org\\.(json|xml|xmlpull|w3c|apache\\.http))\\..*");

  /** Parts of android-all that an app on a phone brings itself, or may override. */
  private static final Pattern APP_CLASS =
      Pattern.compile(
          "android\\.(support|arch|databinding)\\..*|javax\\.(inject|annotation)\\..*|org\\.apache\\..*|com\\.android\\.(?!internal\\.).*");

  static {
    registerAsParallelCapable();
  }

  private final AppCode code;
  private final Class<?> life;

  public AppClassLoader(AppCode code) {
    super(urlOf(code.apk()));
    this.code = code;

    try (InputStream in = Life.class.getResourceAsStream("Life.class")) {
      byte[] bytes = in.readAllBytes();
      life = defineClass(Life.class.getName(), bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public AppCode code() {
    return code;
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
      Class<?> type = findLoadedClass(name);
      if (type != null) {
        return type;
      }
      String path = name.replace('.', '/');
      boolean inApk = code.has(path);
      if (BOOT_CLASS.matcher(name).matches() && !(inApk && APP_CLASS.matcher(name).matches())) {
        try {
          return ClassLoader.getSystemClassLoader().loadClass(name);
        } catch (ClassNotFoundException e) {
          if (!inApk) {
            throw e;
          }
        }
      }
      if (!inApk) {
        throw new ClassNotFoundException(
            "Didn't find class \"" + name + "\" in " + code.apk().getFileName());
      }
      AppProcess.exitIfKilled();
      byte[] bytes = timed(() -> code.load(path));
      return defineClass(name, bytes, 0, bytes.length);
    }
  }

  private static URL urlOf(Path apk) {
    try {
      return apk.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
  }
}

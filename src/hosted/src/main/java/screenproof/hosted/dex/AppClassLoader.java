package screenproof.hosted.dex;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import screenproof.hosted.runtime.AppProcess;

/** A process's classes. It sees the framework and the JDK, and none of the host's libraries. */
public final class AppClassLoader extends URLClassLoader {
  private static final Pattern BOOT_CLASS =
      Pattern.compile(
          "(javax?|sun|jdk|dalvik|libcore|android|com\\.android|screenproof\\.hosted"
              + "|androidx\\.window\\.extensions|org\\.(json|xml|xmlpull|w3c|apache\\.http))\\..*");

  /** Parts of android-all that an app on a phone brings itself, or may override. */
  private static final Pattern APP_CLASS =
      Pattern.compile(
          "android\\.(support|arch|databinding)\\..*|javax\\.(inject|annotation)\\..*|org\\.apache\\..*|com\\.android\\.(?!internal\\.).*");

  private static final AtomicLong CONVERSION_NANOS = new AtomicLong();
  private static final AtomicInteger CONVERTING = new AtomicInteger();
  private static final Set<AppClassLoader> UNFREED = Collections.newSetFromMap(new WeakHashMap<>());
  private static final Set<Thread> LOADING = ConcurrentHashMap.newKeySet();
  private static volatile long convertingSince;

  static {
    registerAsParallelCapable();
  }

  private final AppCode code;
  private final Class<?> life;

  public AppClassLoader(AppCode code) {
    super(new URL[] {urlOf(code.apk())}, null);
    this.code = code;
    synchronized (UNFREED) {
      UNFREED.add(this);
    }
    try (InputStream in = Life.class.getResourceAsStream("Life.class")) {
      byte[] bytes = in.readAllBytes();
      life = defineClass(Life.class.getName(), bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The real time for which some thread of the app has waited for a class. */
  public static long conversionNanos() {
    return CONVERSION_NANOS.get()
        + (CONVERTING.get() > 0 ? System.nanoTime() - convertingSince : 0);
  }

  /** How many lives of the app the collector has yet to free. */
  public static int unfreed() {
    synchronized (UNFREED) {
      return UNFREED.size();
    }
  }

  public static boolean isLoading(Thread thread) {
    return LOADING.contains(thread);
  }

  public static boolean isConverting() {
    return CONVERTING.get() > 0;
  }

  /** Makes every loop in this loader's code throw. */
  public void kill() {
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
      byte[] bytes = timedLoad(path);
      return defineClass(name, bytes, 0, bytes.length);
    }
  }

  private byte[] timedLoad(String path) {
    synchronized (CONVERTING) {
      if (CONVERTING.get() == 0) {
        convertingSince = System.nanoTime();
      }
      CONVERTING.incrementAndGet();
    }
    LOADING.add(Thread.currentThread());
    try {
      return code.load(path);
    } finally {
      LOADING.remove(Thread.currentThread());
      synchronized (CONVERTING) {
        if (CONVERTING.decrementAndGet() == 0) {
          CONVERSION_NANOS.addAndGet(System.nanoTime() - convertingSince);
        }
      }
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

package screenproof.hosted.runtime;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The class loader of one life of the app. The time that it takes to convert a class is the host's,
 * so the scheduler asks here before it calls the app slow.
 */
public abstract class ProcessLoader extends URLClassLoader {
  /** It marks the app's frames in a stack trace. */
  static final String NAME = "apk";

  private static final AtomicLong CONVERSION_NANOS = new AtomicLong();
  private static final AtomicInteger CONVERTING = new AtomicInteger();
  private static final Set<ProcessLoader> UNFREED = Collections.newSetFromMap(new WeakHashMap<>());
  private static final Set<Thread> LOADING = ConcurrentHashMap.newKeySet();
  private static volatile long convertingSince;

  static {
    registerAsParallelCapable();
  }

  protected ProcessLoader(URL[] apks, ClassLoader parent) {
    super(NAME, apks, parent);
    synchronized (UNFREED) {
      UNFREED.add(this);
    }
  }

  /** Makes every loop in this loader's code throw. */
  protected abstract void kill();

  /** Where the app's native libraries lie. */
  protected abstract Path libraryFolder();

  /** Throws if a phone could load this library and the host cannot. */
  protected abstract void requireLoadable(String file);

  /** How many lives of the app the collector has yet to free. */
  public static int unfreed() {
    synchronized (UNFREED) {
      return UNFREED.size();
    }
  }

  /** The real time for which some thread of the app has waited for a class. */
  static long conversionNanos() {
    return CONVERSION_NANOS.get()
        + (CONVERTING.get() > 0 ? System.nanoTime() - convertingSince : 0);
  }

  static boolean isLoading(Thread thread) {
    return LOADING.contains(thread);
  }

  static boolean isConverting() {
    return CONVERTING.get() > 0;
  }

  protected static byte[] timed(Supplier<byte[]> conversion) {
    synchronized (CONVERTING) {
      if (CONVERTING.get() == 0) {
        convertingSince = System.nanoTime();
      }
      CONVERTING.incrementAndGet();
    }
    LOADING.add(Thread.currentThread());
    try {
      return conversion.get();
    } finally {
      LOADING.remove(Thread.currentThread());
      synchronized (CONVERTING) {
        if (CONVERTING.decrementAndGet() == 0) {
          CONVERSION_NANOS.addAndGet(System.nanoTime() - convertingSince);
        }
      }
    }
  }
}

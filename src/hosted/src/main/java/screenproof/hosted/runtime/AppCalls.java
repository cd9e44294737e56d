package screenproof.hosted.runtime;

import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Stands in for the JDK calls that must not reach the JVM from app code. */
public final class AppCalls {
  /** AndroidX loads these eagerly, and on this API level calls them only in rare cases. */
  private static final Set<String> OPTIONAL_LIBRARIES =
      Set.of("androidx.graphics.path", "datastore_shared_counter");

  private AppCalls() {}

  public static void exit(int status) {
    AppThreads.exitIfKilled();
    AppProcess.exitCurrent();
    throw new ProcessKilled();
  }

  public static void exit(Runtime runtime, int status) {
    exit(status);
  }

  public static void loadLibrary(String name) {
    if (!OPTIONAL_LIBRARIES.contains(name)) {
      throw new UnsatisfiedLinkError("hosted Android cannot load the library " + name);
    }
  }

  public static void sleep(long millis) throws InterruptedException {
    long deadline = VirtualClock.after(TimeUnit.MILLISECONDS.toNanos(millis));
    do {
      new VirtualClock.Waiter(deadline).park();
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    } while (VirtualClock.now() < deadline);
  }

  public static void parkNanos(long nanos) {
    new VirtualClock.Waiter(VirtualClock.after(nanos)).park();
  }

  public static void parkNanos(Object blocker, long nanos) {
    parkNanos(nanos);
  }

  public static void unpark(Thread thread) {
    if (thread != null) {
      VirtualClock.signal(thread);
    }
  }

  /** Called by a method that could not be converted. */
  public static void unconvertible(String method) {
    throw new HostLimit("could not convert the method " + method + " to JVM code", null);
  }
}

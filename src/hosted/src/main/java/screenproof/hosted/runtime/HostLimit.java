package screenproof.hosted.runtime;

import java.io.IOException;
import java.lang.reflect.InaccessibleObjectException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;

/** Something that a phone can do and hosted Android cannot. It is never the app's crash. */
public final class HostLimit extends Error {
  private static final long serialVersionUID = 1;

  private static final Pattern HOST_CODE =
      Pattern.compile("(org\\.robolectric|screenproof\\.hosted)\\..*");

  /** Host code that throws at a null just as what it stands in for does. */
  private static final Pattern AS_ON_A_PHONE = Pattern.compile(".*(\\$Logd|\\.RawArrays)");

  private static final Pattern SERVICE_CLIENT =
      Pattern.compile(
          "android\\.(?!support\\.|arch\\.|app\\.Fragment).*(Manager|ManagerGlobal|Registry)(\\$.*)?");

  private static final Set<String> TOUCHED = new ConcurrentSkipListSet<>();
  private static volatile String touchedInThisStep;

  public HostLimit(String message, Throwable cause) {
    super(message, cause);
  }

  /** Notes that the app asked for something that is missing here, and got nothing. */
  public static void touch(String what) {
    touchedInThisStep = what;
    if (TOUCHED.add(what)) {
      Logcat.add(
          "main",
          'W',
          "HostedAndroid",
          "The app asked for " + what + ", which hosted Android lacks");
    }
  }

  /** A launch or a user's action begins. A crash in it is not laid to an earlier step's limit. */
  public static void beginStep() {
    touchedInThisStep = null;
  }

  /** What the running process has asked for in vain. */
  public static List<String> touched() {
    return List.copyOf(TOUCHED);
  }

  static void forget() {
    TOUCHED.clear();
  }

  /** Names the limit behind an uncaught exception, or returns null if the app is to blame. */
  static String behind(Throwable thrown) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable cause = thrown; cause != null && seen.add(cause); cause = cause.getCause()) {
      if (cause instanceof HostLimit) {
        return cause.getMessage();
      }
      if (cause instanceof UnsatisfiedLinkError) {
        return "the app calls native code: " + cause.getMessage();
      }
      if (isHostFault(cause)) {
        return "the host lacks something that the app uses: " + cause;
      }
    }
    String touched = touchedInThisStep;
    return touched == null
        ? null
        : "the app crashed right after it asked for " + touched + ": " + thrown;
  }

  private static boolean isHostFault(Throwable cause) {
    if (cause instanceof LinkageError) {
      // ART links more loosely than a JVM. A failed initialiser has its own cause to judge.
      return !(cause instanceof ExceptionInInitializerError)
          && !(cause.getCause() instanceof ExceptionInInitializerError);
    }
    if (cause instanceof OutOfMemoryError || cause instanceof InaccessibleObjectException) {
      return true;
    }
    boolean accidental =
        cause instanceof NullPointerException
            || cause instanceof ClassCastException
            || cause instanceof UnsupportedOperationException;
    String thrower =
        cause.getStackTrace().length == 0 ? "" : cause.getStackTrace()[0].getClassName();
    if (!accidental) {
      // A shadow that gives up wraps the JVM's own I/O error.
      return thrower.startsWith("org.robolectric.shadows.")
          && cause.getCause() instanceof IOException;
    }
    return (HOST_CODE.matcher(thrower).matches() && !AS_ON_A_PHONE.matcher(thrower).matches())
        || SERVICE_CLIENT.matcher(thrower).matches();
  }
}

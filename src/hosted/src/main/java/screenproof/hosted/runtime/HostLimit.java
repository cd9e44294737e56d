package screenproof.hosted.runtime;

import java.lang.reflect.InaccessibleObjectException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.regex.Pattern;

/** Something that a phone can do and hosted Android cannot. It is never the app's crash. */
public final class HostLimit extends Error {
  private static final long serialVersionUID = 1;

  private static final Pattern HOST_CODE =
      Pattern.compile("(org\\.robolectric|screenproof\\.hosted)\\..*");
  private static final Pattern SERVICE_CLIENT =
      Pattern.compile(
          "android\\.(?!support\\.|arch\\.|app\\.Fragment).*(Manager|ManagerGlobal|Registry)(\\$.*)?");

  public HostLimit(String message, Throwable cause) {
    super(message, cause);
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
    return null;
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
    if (!accidental || cause.getStackTrace().length == 0) {
      return false;
    }
    String thrower = cause.getStackTrace()[0].getClassName();
    return (HOST_CODE.matcher(thrower).matches() && !thrower.endsWith("$Logd"))
        || SERVICE_CLIENT.matcher(thrower).matches();
  }
}

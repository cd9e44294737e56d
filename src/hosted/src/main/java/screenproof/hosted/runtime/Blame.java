package screenproof.hosted.runtime;

import java.io.IOException;
import java.lang.reflect.InaccessibleObjectException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells from an exception alone whether something that the host fakes or lacks has thrown it. */
final class Blame {
  private static final Pattern HOST_CODE =
      Pattern.compile("(org\\.robolectric|screenproof\\.hosted)\\..*");

  /** Host code that throws at a bad argument just as what it stands in for does. */
  private static final Pattern AS_ON_A_PHONE =
      Pattern.compile(".*(\\$Logd|\\.RawArrays|\\.AppCalls|\\.Regexes)");

  private static final Pattern SERVICE_CLIENT =
      Pattern.compile(
          "android\\.(?!support\\.|arch\\.|app\\.Fragment).*(Manager|ManagerGlobal|Registry)(\\$.*)?");

  /** The classes that a phone supplies, and the APK does not. */
  private static final Pattern SYSTEM_CLASS =
      Pattern.compile(
          "(?!android\\.(support|arch|databinding)\\.|javax\\.(inject|annotation)\\.)"
              + "(javax?|sun|jdk|dalvik|libcore|android|com\\.android\\.(internal|org|okhttp)|com\\.google\\.android\\.maps"
              + "|screenproof\\.hosted|org\\.(json|xml|xmlpull|w3c|apache\\.(http|harmony)))\\..*");

  /** Android has other implementations of these than the JDK. */
  private static final Pattern UNLIKE_LIBCORE =
      Pattern.compile(
          "(sun\\.security|com\\.sun|javax\\.xml|jdk\\.xml)\\..*"
              + "|java\\.security\\.(KeyStore|Security)|java\\.text\\.SimpleDateFormat");

  private static final Pattern CLASS_NAME = Pattern.compile("[\\w$]+([./][\\w$]+)+");

  private Blame() {}

  /** Null if this exception, leaving its causes aside, says nothing against the host. */
  static String gapBehind(Throwable cause) {
    if (cause instanceof UnsatisfiedLinkError) {
      return "the app calls native code that is not here: " + cause.getMessage();
    }
    return isOfHost(cause) ? "the host lacks something that the app uses: " + cause : null;
  }

  private static boolean isOfHost(Throwable cause) {
    // A failed initialiser has its own cause to judge.
    if (cause instanceof ExceptionInInitializerError
        || cause.getCause() instanceof ExceptionInInitializerError) {
      return false;
    }
    if (cause instanceof NoClassDefFoundError
        || cause instanceof ClassNotFoundException
        || cause instanceof NoSuchMethodException) {
      return namesSystemClass(cause);
    }
    // ART links more loosely than a JVM, and the JDK's classes have other fields.
    if (cause instanceof LinkageError
        || cause instanceof OutOfMemoryError
        || cause instanceof InaccessibleObjectException
        || cause instanceof NoSuchFieldException
        || cause instanceof java.security.NoSuchAlgorithmException
        || cause instanceof java.security.NoSuchProviderException
        || cause instanceof javax.crypto.NoSuchPaddingException) {
      return true;
    }
    List<String> classes =
        Arrays.stream(cause.getStackTrace()).map(StackTraceElement::getClassName).toList();
    String top = classes.isEmpty() ? "" : classes.get(0);
    if (UNLIKE_LIBCORE.matcher(top).matches()
        && !(cause instanceof NullPointerException)
        && !top.contains("validator")) {
      return !top.endsWith("Format")
          || String.valueOf(cause.getMessage()).contains("Illegal pattern");
    }
    if (cause instanceof ClassCastException
        && String.valueOf(cause.getMessage())
            .matches("class (screenproof|org\\.robolectric|sun|jdk)\\..*")) {
      return true;
    }
    boolean accidental =
        cause instanceof NullPointerException
            || cause instanceof ClassCastException
            || cause instanceof UnsupportedOperationException
            || cause instanceof AssertionError;
    if (!accidental) {
      // A shadow that gives up wraps the JVM's own I/O error.
      return top.startsWith("org.robolectric.shadows.") && cause.getCause() instanceof IOException;
    }
    String thrower =
        classes.stream()
            .filter(name -> !name.matches("(java|jdk|sun)\\..*"))
            .findFirst()
            .orElse("");
    return (HOST_CODE.matcher(thrower).matches() && !AS_ON_A_PHONE.matcher(thrower).matches())
        || SERVICE_CLIENT.matcher(top).matches();
  }

  private static boolean namesSystemClass(Throwable cause) {
    Matcher name = CLASS_NAME.matcher(String.valueOf(cause.getMessage()));
    return name.find() && SYSTEM_CLASS.matcher(name.group().replace('/', '.')).matches();
  }
}

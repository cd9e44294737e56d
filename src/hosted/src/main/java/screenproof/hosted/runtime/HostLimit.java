package screenproof.hosted.runtime;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/** Something that a phone can do and hosted Android cannot. It is never the app's crash. */
public final class HostLimit extends Error {
  private static final long serialVersionUID = 1;

  private static final Set<String> TOUCHED = new ConcurrentSkipListSet<>();

  /** What the host made up or lacked, by the class of the app that was given it. */
  private static final Map<String, String> FED = new ConcurrentHashMap<>();

  /** A library's caller, and the caller's own, may be the ones that trip over its answer. */
  private static final int CALLERS_FED = 3;

  private static volatile String touchedInThisStep;

  public HostLimit(String message, Throwable cause) {
    super(message, cause);
  }

  /** Notes that the app asked for something that every phone has, and got nothing. */
  public static void touch(String what) {
    touchedInThisStep = what;
    feed(what);
  }

  /** The same for what some phones lack too, so that only the code that asked is excused. */
  public static void feed(String what) {
    callers().forEach(type -> FED.put(type.getName(), what));
    if (TOUCHED.add(what)) {
      Logcat.add(
          "main",
          'W',
          "HostedAndroid",
          "The app asked for " + what + ", which hosted Android lacks");
    }
  }

  /**
   * Notes that the host gives null for a call, such as "WebView.getFavicon", where a phone may not.
   */
  public static void noteNull(String call) {
    callers().stream().findFirst().ifPresent(type -> noteAnswer(null, type.getName(), call));
  }

  private static List<Class<?>> callers() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                    .filter(type -> type.getClassLoader() instanceof ProcessLoader)
                    .distinct()
                    .limit(CALLERS_FED)
                    .toList());
  }

  /** App code calls this with each answer of a system service, which here is made up. */
  public static void noteAnswer(Object answer, String caller, String call) {
    if (answer == null) {
      FED.putIfAbsent(caller, "null:" + call);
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
    FED.clear();
  }

  /** Names the limit behind an uncaught exception, or returns null if the app is to blame. */
  static String behind(Throwable thrown) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable cause = thrown; cause != null && seen.add(cause); cause = cause.getCause()) {
      String gap = cause instanceof HostLimit ? cause.getMessage() : Blame.gapBehind(cause);
      gap = gap != null ? gap : fedInto(cause);
      if (gap != null) {
        return gap;
      }
    }
    String touched = touchedInThisStep;
    return touched == null
        ? null
        : "the app crashed right after it asked for " + touched + ": " + thrown;
  }

  private static String fedInto(Throwable cause) {
    for (StackTraceElement frame : cause.getStackTrace()) {
      String fed = FED.get(frame.getClassName());
      if (fed != null && !fed.startsWith("null:")) {
        return "the code that crashed had asked for " + fed + ": " + cause;
      }
      // The JVM's message says where a null came from, if that was a call.
      boolean mayBeThatNull =
          fed != null
              && cause instanceof NullPointerException
              && (!String.valueOf(cause.getMessage()).contains("because")
                  || cause.getMessage().contains(fed.substring(fed.lastIndexOf('.')))
                  || cause.getMessage().matches(".*because \"<local\\d+>\".*"));
      if (mayBeThatNull) {
        return "the host's "
            + fed.substring("null:".length())
            + " gave null to the code that crashed: "
            + cause;
      }
    }
    return null;
  }
}

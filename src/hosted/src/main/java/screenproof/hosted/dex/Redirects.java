package screenproof.hosted.dex;

import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Type;
import screenproof.hosted.runtime.AppCalls;
import screenproof.hosted.runtime.AppEnvironment;
import screenproof.hosted.runtime.Regexes;
import screenproof.hosted.runtime.VirtualClock;

/** The methods that would behave otherwise than Android's, and what app code calls instead. */
final class Redirects {
  /** A static method, which takes the receiver first if there is one. */
  record Target(String owner, String name) {}

  private static final String STRING = "Ljava/lang/String;";

  /** By class, name and as much of the descriptor as tells the overloads apart. */
  private static final Map<String, Target> ALL = new HashMap<>();

  static {
    add(VirtualClock.class, "java/lang/System", "nanoTime");
    add(AppCalls.class, "java/lang/System", "exit", "loadLibrary", "load>loadLibrary");
    add(
        AppCalls.class,
        "java/lang/Runtime",
        "exit",
        "halt>exit",
        "addShutdownHook",
        "loadLibrary",
        "load>loadLibrary");
    add(AppCalls.class, "java/lang/Thread", "sleep(J)");
    add(AppCalls.class, "java/util/concurrent/locks/LockSupport", "parkNanos", "unpark");
    add(
        AppCalls.class,
        "javax/crypto/Cipher",
        "getInstance(" + STRING + ")>cipher",
        "getInstance(" + STRING + STRING + ")>cipher");
    add(AppEnvironment.class, "java/lang/System", "getenv", "getProperty", "getProperties");
    add(AppCalls.class, "android/telephony/TelephonyManager", "listen");
    add(AppEnvironment.class, "java/io/File", "createTempFile");
    add(Regexes.class, "java/lang/String", "matches", "replaceAll", "replaceFirst", "split");
    add(Regexes.class, "java/util/regex/Pattern", "compile", "matches>matchesPattern");
  }

  private Redirects() {}

  /** Null for a call that stays. */
  static Target of(String owner, String name, String descriptor) {
    if (!owner.startsWith("java") && !owner.startsWith("android/telephony/")) {
      return null;
    }
    String method = owner + "." + name;
    return ALL.getOrDefault(
        method, ALL.get(method + descriptor.substring(0, descriptor.indexOf(')') + 1)));
  }

  /** A name after ">" is that of the replacement, if it differs. */
  private static void add(Class<?> replacements, String owner, String... methods) {
    for (String method : methods) {
      String[] names = method.split(">");
      ALL.put(
          owner + "." + names[0],
          new Target(
              Type.getInternalName(replacements),
              names[names.length - 1].replaceFirst("\\(.*", "")));
    }
  }
}

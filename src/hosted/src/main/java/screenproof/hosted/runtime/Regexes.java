package screenproof.hosted.runtime;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** The app's regular expressions, which Android gives to ICU, in the JDK's dialect. */
public final class Regexes {
  /** In ICU, \w, \d, \s and \b know every script. */
  private static final int AS_IN_ICU = Pattern.UNICODE_CHARACTER_CLASS;

  /** An escape, a comment, a POSIX class or a property. */
  private static final Pattern SPELLING =
      Pattern.compile(
          "\\\\([pP])\\{([\\w"
              + " =-]+)}|\\\\U(\\p{XDigit}{8})|\\\\.|\\(\\?#[^)]*\\)|\\[:(\\^?)(\\w+):]",
          Pattern.DOTALL);

  private Regexes() {}

  public static Pattern compile(String regex) {
    return compile(regex, 0);
  }

  public static Pattern compile(String regex, int flags) {
    return (flags & Pattern.LITERAL) != 0
        ? Pattern.compile(regex, flags)
        : Pattern.compile(translate(regex), flags | AS_IN_ICU);
  }

  /** For {@code Pattern.matches}. */
  public static boolean matchesPattern(String regex, CharSequence text) {
    return compile(regex).matcher(text).matches();
  }

  public static boolean matches(String text, String regex) {
    return matchesPattern(regex, text);
  }

  public static String replaceAll(String text, String regex, String replacement) {
    return compile(regex).matcher(text).replaceAll(replacement);
  }

  public static String replaceFirst(String text, String regex, String replacement) {
    return compile(regex).matcher(text).replaceFirst(replacement);
  }

  public static String[] split(String text, String regex) {
    return split(text, regex, 0);
  }

  public static String[] split(String text, String regex, int limit) {
    return regex.length() == 1 ? text.split(regex, limit) : compile(regex).split(text, limit);
  }

  static String translate(String regex) {
    if (regex.contains("\\Q")
        || Stream.of("(?#", "[:", "\\p", "\\P", "\\U").noneMatch(regex::contains)) {
      return regex;
    }
    return SPELLING.matcher(regex).replaceAll(found -> Matcher.quoteReplacement(respell(found)));
  }

  private static String respell(MatchResult found) {
    if (found.group().startsWith("(")) {
      return "";
    }
    if (found.group(3) != null) {
      return "\\x{" + found.group(3) + "}";
    }
    String name = found.group(2) != null ? found.group(2) : found.group(5);
    if (name == null) {
      return found.group();
    }
    String escape = "P".equals(found.group(1)) || "^".equals(found.group(4)) ? "\\P{" : "\\p{";
    // ICU takes the name of a script or a property with no prefix, and in any case.
    return Stream.of(name, "Is" + name)
        .map(known -> escape + known + "}")
        .filter(Regexes::isValid)
        .findFirst()
        .orElse(found.group());
  }

  private static boolean isValid(String regex) {
    try {
      Pattern.compile(regex, AS_IN_ICU);
      return true;
    } catch (PatternSyntaxException e) {
      return false;
    }
  }
}

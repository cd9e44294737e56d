package screenproof.hosted.shell;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a command line as {@code sh} does: quotes, backslashes, comments, {@code ;}, {@code &&},
 * {@code ||} and the redirections that silence or merge output. Anything that a real shell would
 * expand or pipe is refused, so that a client that forgets to quote finds out here too.
 */
final class ShellParser {
  /**
   * A simple command.
   *
   * @param joint how it follows the one before: ";", "&&" or "||"
   */
  record Command(String joint, List<String> words, Set<String> redirections) {}

  private static final Pattern REDIRECTION = Pattern.compile("2>&1|[12]?> ?/dev/null");
  private static final Pattern JOINT = Pattern.compile("&&|\\|\\||;|\n");

  private final String line;
  private int at;

  private ShellParser(String line) {
    this.line = line;
  }

  static List<Command> parse(String line) {
    return new ShellParser(line).commands();
  }

  private List<Command> commands() {
    List<Command> commands = new ArrayList<>();
    Command command = new Command(";", new ArrayList<>(), new HashSet<>());
    commands.add(command);
    while (at < line.length() && line.charAt(at) != '#') {
      String token;
      if (line.charAt(at) == ' ' || line.charAt(at) == '\t') {
        at++;
      } else if ((token = take(JOINT)) != null) {
        command = new Command(token.equals("\n") ? ";" : token, new ArrayList<>(), new HashSet<>());
        commands.add(command);
      } else if ((token = take(REDIRECTION)) != null) {
        command
            .redirections()
            .add(token.equals("2>&1") ? token : token.startsWith("2") ? "2>" : "1>");
      } else {
        command.words().add(word());
      }
    }
    commands.removeIf(parsed -> parsed.words().isEmpty());
    return commands;
  }

  private String take(Pattern pattern) {
    Matcher matcher = pattern.matcher(line).region(at, line.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher.group();
  }

  private String word() {
    StringBuilder word = new StringBuilder();
    int start = at;
    char quote = 0;
    for (; at < line.length(); at++) {
      char c = line.charAt(at);
      if (quote == 0 && at > start && " \t\n;&|>".indexOf(c) >= 0) {
        break;
      } else if (c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '\'' || c == '"')) {
        quote = c;
      } else if (quote != '\''
          && c == '\\'
          && at + 1 < line.length()
          && (quote == 0 || "\"\\$`".indexOf(line.charAt(at + 1)) >= 0)) {
        word.append(line.charAt(++at));
      } else if (quote != '\'' && (quote == 0 ? "$`&|<>()*" : "$`").indexOf(c) >= 0) {
        throw new Call.Failure(
            "sh: hosted Android has no expansions, pipes or redirections to files: " + c);
      } else {
        word.append(c);
      }
    }
    if (quote != 0) {
      throw new Call.Failure("sh: no closing quote");
    }
    return word.toString();
  }
}

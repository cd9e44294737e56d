package screenproof.hosted.shell;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

/** One command's arguments and streams. */
final class Call {
  /** Ends a command with a message on standard error and status 1. */
  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    Failure(String message) {
      super(message);
    }
  }

  final InputStream in;
  final PrintStream out;
  final PrintStream err;
  private final LinkedList<String> arguments;

  Call(List<String> arguments, InputStream in, OutputStream out, OutputStream err) {
    this.arguments = new LinkedList<>(arguments);
    this.in = in;
    this.out = new PrintStream(out, false, StandardCharsets.UTF_8);
    this.err = new PrintStream(err, false, StandardCharsets.UTF_8);
  }

  String next() {
    if (arguments.isEmpty()) {
      throw new Failure("Argument expected");
    }
    return arguments.remove();
  }

  String nextOr(String missing) {
    return arguments.isEmpty() ? missing : arguments.remove();
  }

  int nextNumber() {
    return Math.round(Float.parseFloat(next()));
  }

  /** Takes a flag out of the arguments, and returns whether it was there. */
  boolean flag(String name) {
    return arguments.remove(name);
  }

  /** Takes an option and its value out of the arguments. Null if it is not there. */
  String option(String name) {
    int index = arguments.indexOf(name);
    if (index < 0 || index + 1 == arguments.size()) {
      return null;
    }
    arguments.remove(index);
    return arguments.remove(index);
  }

  List<String> rest() {
    List<String> rest = new ArrayList<>(arguments);
    arguments.clear();
    return rest;
  }

  /** The remaining arguments that are not flags. */
  List<String> operands() {
    return rest().stream().filter(argument -> !argument.startsWith("-")).toList();
  }

  static Failure unknown(String what) {
    return new Failure("Unknown command on hosted Android: " + what);
  }
}

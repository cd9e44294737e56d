package screenproof.hosted.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import screenproof.hosted.runtime.HostLimit;
import screenproof.hosted.server.SystemServer;

/** Runs a command line on the device. Commands run one at a time. */
public final class Shell {
  private interface Program {
    void run(Call call) throws IOException;
  }

  private static final int NOT_FOUND = 127;
  private static final Object TURN = new Object();

  private static final Map<String, Program> PROGRAMS =
      Map.ofEntries(
          Map.entry("am", ActivityCommands::am),
          Map.entry("monkey", ActivityCommands::monkey),
          Map.entry("pidof", ActivityCommands::pidof),
          Map.entry("pm", PackageCommands::pm),
          Map.entry("cmd", Shell::cmd),
          Map.entry("dumpsys", Dumpsys::run),
          Map.entry("input", ScreenCommands::input),
          Map.entry("screencap", ScreenCommands::screencap),
          Map.entry("uiautomator", ScreenCommands::uiautomator),
          Map.entry("settings", SettingCommands::settings),
          Map.entry("wm", SettingCommands::wm),
          Map.entry("appops", SystemCommands::appops),
          Map.entry("cat", Toolbox::cat),
          Map.entry("date", Toolbox::date),
          Map.entry("echo", call -> call.out.println(String.join(" ", call.rest()))),
          Map.entry("getprop", Toolbox::getprop),
          Map.entry("logcat", Toolbox::logcat),
          Map.entry("ls", Toolbox::ls),
          Map.entry("mkdir", Toolbox::mkdir),
          Map.entry("rm", Toolbox::rm),
          Map.entry("sha256sum", Toolbox::sha256sum),
          Map.entry("sleep", Toolbox::sleep),
          Map.entry("export", call -> {}),
          Map.entry("true", call -> {}),
          Map.entry(
              "false",
              call -> {
                throw new Call.Failure("");
              }));

  private Shell() {}

  /** Returns the exit status. */
  public static int run(String line, InputStream in, OutputStream out, OutputStream err)
      throws IOException {
    SystemServer.get();
    List<ShellParser.Command> commands;
    try {
      commands = ShellParser.parse(line);
    } catch (Call.Failure e) {
      err.write((e.getMessage() + "\n").getBytes(StandardCharsets.UTF_8));
      return 2;
    }
    int status = 0;
    for (ShellParser.Command command : commands) {
      if (command.joint().equals(";") || command.joint().equals("&&") == (status == 0)) {
        Set<String> redirections = command.redirections();
        OutputStream stdout = redirections.contains("1>") ? OutputStream.nullOutputStream() : out;
        OutputStream stderr =
            redirections.contains("2>")
                ? OutputStream.nullOutputStream()
                : redirections.contains("2>&1") ? stdout : err;
        status = run(new Call(command.words(), in, stdout, stderr));
      }
    }
    return status;
  }

  private static int run(Call call) {
    call.flag("exec");
    String name = call.nextOr("true");
    Program program = PROGRAMS.get(name);
    if (program == null) {
      call.err.println("/system/bin/sh: " + name + ": inaccessible or not found");
      return NOT_FOUND;
    }
    try {
      synchronized (TURN) {
        program.run(call);
      }
      return 0;
    } catch (Call.Failure e) {
      if (!e.getMessage().isEmpty()) {
        call.err.println(e.getMessage());
      }
    } catch (IOException | RuntimeException | HostLimit e) {
      call.err.println(name + ": " + e);
      e.printStackTrace();
    }
    return 1;
  }

  private static void cmd(Call call) throws IOException {
    String service = call.next();
    switch (service) {
      case "activity" -> ActivityCommands.am(call);
      case "package" -> PackageCommands.pm(call);
      case "alarm" -> SystemCommands.alarm(call);
      case "connectivity" -> SystemCommands.connectivity(call);
      case "uimode" -> SettingCommands.uimode(call);
      case "device_state" -> SettingCommands.deviceState(call);
      case "locale" -> SettingCommands.locale(call);
      case "screenproof" -> Extensions.run(call);
      default -> throw new Call.Failure("cmd: Can't find service: " + service);
    }
  }
}

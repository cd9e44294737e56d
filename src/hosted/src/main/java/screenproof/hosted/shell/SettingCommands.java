package screenproof.hosted.shell;

import android.os.LocaleList;
import android.util.Size;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import screenproof.hosted.runtime.Scheduler;
import screenproof.hosted.server.DisplayState;
import screenproof.hosted.server.SystemServer;

/** The commands that change the device's configuration. */
final class SettingCommands {
  private static final int SMALLEST_SIDE = 200;
  private static final int LARGEST_SCALE = 3;

  private static final Map<String, String> SETTINGS = new HashMap<>();

  private SettingCommands() {}

  static void settings(Call call) {
    String verb = call.next();
    String key = call.next() + "/" + call.next();
    if (!verb.matches("get|put|delete")) {
      throw Call.unknown("settings " + verb);
    }
    if (verb.equals("get")) {
      call.out.println(SETTINGS.get(key));
      return;
    }
    String value = verb.equals("put") ? call.next() : null;
    if (key.equals("system/font_scale")) {
      float scale = value == null ? 1 : Float.parseFloat(value);
      apply(display -> display.fontScale = scale);
    } else if (key.equals("system/user_rotation")) {
      int rotation = value == null ? 0 : Math.floorMod(Integer.parseInt(value), 4);
      apply(display -> display.userRotation = rotation);
    } else if (key.equals("global/always_finish_activities")) {
      SystemServer.change(() -> SystemServer.get().task.destroysStopped = "1".equals(value));
    } else if (!key.equals("system/accelerometer_rotation")) {
      // That one has no effect either, since the device never turns by itself.
      throw new Call.Failure("The setting " + key + " has no effect on hosted Android");
    }
    SETTINGS.put(key, value);
  }

  static void wm(Call call) {
    DisplayState current = SystemServer.get().display;
    String command = call.next();
    String value = call.nextOr(null);
    if (command.equals("size") && value == null) {
      printOverridable(call, "size", current.fold.size, current.size());
    } else if (command.equals("density") && value == null) {
      printOverridable(call, "density", DisplayState.PHYSICAL_DENSITY, current.density);
    } else if (command.equals("size")) {
      Size size = value.equals("reset") ? null : Size.parseSize(value);
      apply(
          display ->
              display.sizeOverride =
                  size == null
                      ? null
                      : new Size(
                          clamp(size.getWidth(), display.fold.size.getWidth()),
                          clamp(size.getHeight(), display.fold.size.getHeight())));
    } else if (command.equals("density")) {
      int density =
          value.equals("reset")
              ? DisplayState.PHYSICAL_DENSITY
              : Math.max(72, Integer.parseInt(value));
      apply(display -> display.density = density);
    } else if (!command.equals("dismiss-keyguard")) {
      throw Call.unknown("wm " + command);
    }
  }

  static void uimode(Call call) {
    boolean isNight = call.flag("night");
    String value = call.nextOr(null);
    if (!isNight || (value != null && !value.matches("yes|no"))) {
      throw Call.unknown("cmd uimode, except night yes and night no");
    }
    if (value != null) {
      apply(display -> display.night = value.equals("yes"));
    }
    call.out.println("Night mode: " + (SystemServer.get().display.night ? "yes" : "no"));
  }

  static void locale(Call call) {
    String tags = Objects.requireNonNullElse(call.option("--locales"), "");
    String command = call.next();
    switch (command) {
      case "set-app-locales" ->
          apply(display -> display.appLocales = LocaleList.forLanguageTags(tags));
      case "get-app-locales" ->
          call.out.println(
              "Locales for "
                  + call.next()
                  + " for user 0 are ["
                  + SystemServer.get().display.appLocales.toLanguageTags()
                  + "]");
      default -> throw Call.unknown("cmd locale " + command);
    }
  }

  /** The device folds: it starts closed, on its cover screen. */
  static void deviceState(Call call) {
    DisplayState.Fold[] states = DisplayState.Fold.values();
    String command = call.next();
    String value = call.nextOr(null);
    if (command.equals("print-states")) {
      call.out.println("Supported states: [");
      Arrays.stream(states).forEach(state -> call.out.println("  " + describe(state) + ","));
      call.out.println("]");
    } else if (command.equals("print-state")) {
      call.out.println(SystemServer.get().display.fold.ordinal());
    } else if (!command.equals("state")) {
      throw Call.unknown("cmd device_state " + command);
    } else if (value == null) {
      call.out.println("Committed state: " + describe(SystemServer.get().display.fold));
    } else if (value.matches("reset|[0-2]")) {
      apply(display -> display.fold = states[value.equals("reset") ? 0 : Integer.parseInt(value)]);
    } else {
      throw new Call.Failure("Error: Requested state: " + value + " is not supported.");
    }
  }

  private static String describe(DisplayState.Fold state) {
    return "DeviceState{identifier="
        + state.ordinal()
        + ", name='"
        + state
        + "', app_accessible=true}";
  }

  private static void printOverridable(Call call, String what, Object physical, Object current) {
    call.out.println("Physical " + what + ": " + physical);
    if (!physical.equals(current)) {
      call.out.println("Override " + what + ": " + current);
    }
  }

  private static int clamp(int side, int physical) {
    return Math.max(SMALLEST_SIDE, Math.min(side, physical * LARGEST_SCALE));
  }

  private static void apply(Consumer<DisplayState> edit) {
    SystemServer system = SystemServer.get();
    system.reconfigure(() -> edit.accept(system.display));
    Scheduler.settle();
  }
}

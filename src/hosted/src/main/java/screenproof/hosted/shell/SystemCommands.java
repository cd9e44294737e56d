package screenproof.hosted.shell;

import android.app.Notification;
import android.content.Intent;
import android.os.Bundle;
import android.service.notification.StatusBarNotification;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.json.JSONObject;
import screenproof.hosted.framework.SpecialAccess;
import screenproof.hosted.runtime.HostLimit;
import screenproof.hosted.runtime.Scheduler;
import screenproof.hosted.runtime.Storage;
import screenproof.hosted.server.SystemServer;

/** The commands about the system around the app: time, network, notifications and other apps. */
final class SystemCommands {
  private SystemCommands() {}

  static void alarm(Call call) {
    String command = call.next();
    String value = call.next();
    if (command.equals("set-time")) {
      SystemServer.get().surroundings.setTime(Long.parseLong(value));
    } else if (!command.equals("set-timezone")) {
      throw Call.unknown("cmd alarm " + command);
    } else if (ZoneId.getAvailableZoneIds().contains(value)) {
      SystemServer.get().surroundings.setZone(value);
    } else {
      throw new Call.Failure("Unknown time zone: " + value);
    }
    Scheduler.settle();
  }

  static void connectivity(Call call) {
    String state = call.flag("airplane-mode") ? call.next() : "";
    if (!state.matches("enable|disable")) {
      throw Call.unknown("cmd connectivity, except airplane-mode enable and disable");
    }
    SystemServer.get().surroundings.setOffline(state.equals("enable"));
    Scheduler.settle();
  }

  static void appops(Call call) {
    call.flag("--uid");
    if (!call.flag("set")) {
      throw Call.unknown("appops, except set");
    }
    PackageCommands.app(call.next(), "Error: Unknown package");
    String operation = call.next();
    if (!SpecialAccess.set(operation, call.next().equals("allow"))) {
      throw new Call.Failure("The operation " + operation + " has no effect on hosted Android");
    }
  }

  /** A line of JSON for each. */
  static void intents(Call call) {
    for (Intent intent : SystemServer.get().otherApps.sent()) {
      call.out.println(
          new JSONObject(
              Map.of(
                  "action", Objects.toString(intent.getAction(), ""),
                  "data", Objects.toString(intent.getDataString(), ""),
                  "type", Objects.toString(intent.getType(), ""),
                  "extras", textsIn(intent.getExtras()))));
    }
  }

  static void answer(Call call) throws IOException {
    String path = call.nextOr("");
    HostLimit.beginStep();
    try {
      if (SystemServer.get().otherApps.answer(path.isEmpty() ? null : Storage.resolve(path))) {
        call.out.println("answered");
        Scheduler.settle();
      }
    } catch (IOException e) {
      throw new Call.Failure(e.getMessage());
    }
  }

  /** Takes the position of a notification, and that of its action or else -1. */
  static void tapNotification(Call call) {
    SystemServer system = SystemServer.get();
    int position = call.nextNumber();
    int action = call.nextNumber();
    HostLimit.beginStep();
    SystemServer.change(() -> system.notifications.tap(position, action));
    Scheduler.settle();
  }

  /** A line of JSON for each. */
  static void notifications(Call call) {
    for (StatusBarNotification shown :
        SystemServer.query(SystemServer.get().notifications::shown)) {
      Notification notification = shown.getNotification();
      Map<String, String> texts = textsIn(notification.extras);
      List<String> actions =
          Arrays.stream(
                  Objects.requireNonNullElse(notification.actions, new Notification.Action[0]))
              .map(action -> Objects.toString(action.title, ""))
              .toList();
      call.out.println(
          new JSONObject(
              Map.of(
                  "title", texts.getOrDefault(Notification.EXTRA_TITLE, ""),
                  "text",
                      texts.getOrDefault(
                          Notification.EXTRA_TEXT,
                          texts.getOrDefault(Notification.EXTRA_BIG_TEXT, "")),
                  "actions", actions)));
    }
  }

  @SuppressWarnings("deprecation") // Any type will do.
  private static Map<String, String> textsIn(Bundle extras) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (String key : extras == null ? List.<String>of() : extras.keySet()) {
      try {
        Object value = extras.get(key);
        if (value != null) {
          texts.put(
              key,
              value instanceof Object[] array
                  ? String.join(", ", Arrays.stream(array).map(String::valueOf).toList())
                  : value.toString());
        }
      } catch (RuntimeException e) {
        texts.put(key, "(an object of the app's)");
      }
    }
    return texts;
  }
}

package screenproof.hosted.shell;

import android.app.ActivityManager;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.os.ShellCommand;
import java.net.URISyntaxException;
import java.util.concurrent.TimeUnit;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.HostLimit;
import screenproof.hosted.runtime.Scheduler;
import screenproof.hosted.server.SystemScreen;
import screenproof.hosted.server.SystemServer;
import screenproof.hosted.server.Task;

/** {@code am}, and the other commands about the app's process. */
final class ActivityCommands {
  private ActivityCommands() {}

  static void am(Call call) {
    SystemServer system = SystemServer.get();
    call.option("--user");
    String command = call.next();
    switch (command) {
      case "start", "start-activity" -> {
        boolean wait = call.flag("-W");
        boolean restart = call.flag("-S");
        start(call, intent(call), wait, restart);
      }
      case "force-stop" -> forceStop(system, call.next());
      case "kill" -> {
        // As on a phone, it spares an app that the user can see.
        if (call.next().equals(AppProcess.currentPackage())
            && !SystemServer.query(system.task::isVisible)) {
          AppProcess.kill(AppProcess.Death.RECLAIMED);
        }
      }
      case "broadcast" -> {
        Intent intent = intent(call);
        SystemServer.change(() -> system.broadcasts.send(intent));
        Scheduler.settle();
        call.out.println("Broadcasting: " + intent + "\nBroadcast completed: result=0");
      }
      case "stack" -> SystemServer.change(() -> Dumpsys.stackList(call.out, system));
      case "supports-multiwindow", "supports-split-screen-multi-window" -> call.out.println(true);
      default -> throw Call.unknown("am " + command);
    }
  }

  /** Only the form that clients use to launch an app: {@code monkey -p PACKAGE ... 1}. */
  static void monkey(Call call) {
    String name = call.option("-p");
    if (name == null || !call.flag("1")) {
      throw Call.unknown("monkey, except to launch an app");
    }
    start(
        call,
        new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_LAUNCHER).setPackage(name),
        false,
        false);
    call.out.println("Events injected: 1");
  }

  static void pidof(Call call) {
    if (!call.next().equals(AppProcess.currentPackage())) {
      throw new Call.Failure("");
    }
    call.out.println(AppProcess.currentPid());
  }

  /** Reads the remaining arguments with the framework's own parser. */
  static Intent intent(Call call) {
    ShellCommand arguments =
        new ShellCommand() {
          @Override
          public int onCommand(String command) {
            return 0;
          }

          @Override
          public void onHelp() {}
        };
    arguments.init(null, null, null, null, call.rest().toArray(String[]::new), 0);
    try {
      return Intent.parseCommandArgs(arguments, null);
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw new Call.Failure("Error: " + e.getMessage());
    }
  }

  private static void forceStop(SystemServer system, String name) {
    system.packages.stop(name);
    if (name.equals(SystemScreen.SETTINGS.component.getPackageName())) {
      SystemServer.change(
          () -> {
            system.task.settingsRunning = false;
            if (system.display.isSplit() || system.task.front == Task.Front.SETTINGS) {
              system.task.show(system.task.top() == null ? Task.Front.HOME : Task.Front.APP);
            }
          });
      Scheduler.settle();
    }
  }

  private static void start(Call call, Intent intent, boolean wait, boolean restart) {
    SystemServer system = SystemServer.get();
    HostLimit.beginStep();
    long began = System.nanoTime();
    call.out.println("Starting: " + intent);
    ComponentName started = SystemScreen.SETTINGS.component;
    if (android.provider.Settings.ACTION_SETTINGS.equals(intent.getAction())) {
      SystemServer.change(() -> system.task.show(Task.Front.SETTINGS));
    } else {
      ActivityInfo info =
          system.packages.activitiesFor(intent).stream()
              .findFirst()
              .orElseThrow(
                  () ->
                      new Call.Failure(
                          intent.getComponent() == null
                              ? "Error: Activity not started, unable to resolve " + intent
                              : "Error type 3\nError: Activity class "
                                  + intent.getComponent().toShortString()
                                  + " does not exist."));
      started = info.getComponentName();
      if (restart) {
        system.packages.stop(info.packageName);
      }
      system.startProcess(system.packages.find(info.packageName));
      // The process may have crashed already.
      int result =
          SystemServer.query(
              () ->
                  AppProcess.currentPackage() == null
                      ? 0
                      : system.starter.startFromShell(intent, info));
      if (result == ActivityManager.START_TASK_TO_FRONT) {
        call.out.println(
            "Warning: Activity not started, its current task has been brought to the front");
      }
    }
    Scheduler.settle();
    if (wait) {
      call.out.println(
          "Status: ok\nActivity: "
              + started.flattenToShortString()
              + "\nTotalTime: "
              + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began)
              + "\nComplete");
    }
  }
}

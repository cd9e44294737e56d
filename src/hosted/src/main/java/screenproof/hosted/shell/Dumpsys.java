package screenproof.hosted.shell;

import android.app.Notification;
import android.content.ComponentName;
import android.graphics.Rect;
import android.os.RemoteException;
import android.service.notification.StatusBarNotification;
import android.view.WindowInsets;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.Scheduler;
import screenproof.hosted.screen.Touchscreen;
import screenproof.hosted.server.DisplayState;
import screenproof.hosted.server.InstalledApp;
import screenproof.hosted.server.Layer;
import screenproof.hosted.server.SystemScreen;
import screenproof.hosted.server.SystemServer;
import screenproof.hosted.server.Task;

/** The parts of {@code dumpsys} that describe windows, in the shape that API 35 prints. */
final class Dumpsys {
  private static final int HOME_TASK = 1;
  private static final int SETTINGS_TASK = 50;

  private record TaskLine(int id, ComponentName top, Rect bounds, boolean visible, boolean split) {}

  private Dumpsys() {}

  static void run(Call call) {
    SystemServer system = SystemServer.get();
    String service = call.next();
    if (service.equals("activity") && call.flag("SystemUIService") && call.flag("splitscreen")) {
      call.flag("service");
      call.flag("WMShell");
      SystemServer.change(() -> splitScreen(call, system));
      Scheduler.settle();
      return;
    }
    SystemServer.change(
        () -> {
          switch (service) {
            case "window" -> window(call.out, system, call.nextOr(""));
            case "activity" -> {
              topActivities(call.out, system);
              resizeMode(call.out, system.task);
            }
            case "input_method" ->
                call.out.println("  mInputShown=" + !system.display.keyboard().isEmpty());
            case "notification" -> notifications(call.out, system);
            case "display" ->
                call.out.printf(
                    Locale.ROOT,
                    "  mViewports=[DisplayViewport{type=INTERNAL, valid=true, isActive=true,"
                        + " displayId=0, uniqueId='local:0', physicalPort=0, orientation=%d,"
                        + " deviceWidth=%d, deviceHeight=%d}]%n",
                    system.display.rotation(),
                    system.display.bounds().width(),
                    system.display.bounds().height());
            case "package" -> describePackage(call, system);
            default -> throw new Call.Failure("Can't find service: " + service);
          }
        });
  }

  /** The lines of {@code dumpsys activity top} by which clients find the app in front. */
  private static void topActivities(PrintStream out, SystemServer system) {
    for (TaskLine task : tasks(system)) {
      if (task.visible()) {
        out.printf(
            Locale.ROOT,
            "TASK id=%d userId=0%n  ACTIVITY %s 0 pid=%d%n",
            task.id(),
            task.top().flattenToShortString(),
            task.top().getPackageName().equals(AppProcess.currentPackage())
                ? AppProcess.currentPid()
                : 0);
      }
    }
  }

  private static void notifications(PrintStream out, SystemServer system) {
    for (StatusBarNotification shown : system.notifications.shown()) {
      out.printf(
          Locale.ROOT,
          "    NotificationRecord(0x0: pkg=%s id=%d tag=%s)%n",
          shown.getPackageName(),
          shown.getId(),
          shown.getTag());
      for (String key : List.of(Notification.EXTRA_TITLE, Notification.EXTRA_TEXT)) {
        out.printf(
            "                %s=String (%s)%n",
            key, shown.getNotification().extras.getCharSequence(key));
      }
    }
  }

  private static void resizeMode(PrintStream out, Task task) {
    if (task.top() != null) {
      out.printf(
          "    packageName=%1$s processName=%1$s%n    resizeMode=RESIZE_MODE_%2$s%n",
          task.top().component.getPackageName(),
          task.isResizeable() ? "RESIZEABLE" : "UNRESIZEABLE");
    }
  }

  static void stackList(PrintStream out, SystemServer system) {
    for (TaskLine task : tasks(system)) {
      out.printf(
          Locale.ROOT,
          "RootTask id=%d bounds=%s displayId=0 userId=0%n  taskId=%1$d: %s bounds=%2$s userId=0"
              + " visible=%b topActivity=%s%n%n",
          task.id(),
          task.bounds().toShortString(),
          task.top().flattenToString(),
          task.visible(),
          task.top());
    }
  }

  /** As on a phone, these say nothing when they cannot do what they were asked. */
  private static void splitScreen(Call call, SystemServer system) throws RemoteException {
    Task task = system.task;
    String command = call.next();
    switch (command) {
      case "moveToSideStage" -> {
        boolean possible =
            call.nextNumber() == task.id()
                && task.isResizeable()
                && task.settingsRunning
                && !system.display.isSplit();
        int pane = call.nextNumber() == 0 ? 0 : 1;
        if (possible) {
          system.display.pane = pane;
          system.display.dividerStop = 1;
          task.front = Task.Front.APP;
          task.update();
        }
      }
      case "exitSplitScreen", "removeFromSideStage" -> {
        if (system.display.isSplit()) {
          task.show(
              call.nextNumber() == task.id() && command.equals("exitSplitScreen")
                  ? Task.Front.APP
                  : Task.Front.SETTINGS);
        }
      }
      default -> call.out.println("Invalid command: " + command);
    }
  }

  private static void describePackage(Call call, SystemServer system) {
    InstalledApp app = system.packages.find(call.next());
    if (app != null) {
      call.out.printf(
          Locale.ROOT,
          "Packages:%n  Package [%s] (0):%n    versionCode=%d targetSdk=%d%n    versionName=%s%n",
          app.name(),
          app.manifest.mVersionCode,
          app.targetSdk(),
          app.manifest.mVersionName);
    }
  }

  private static void window(PrintStream out, SystemServer system, String section) {
    DisplayState display = system.display;
    List<Layer> layers = system.windows.layers();
    if (!section.equals("windows")) {
      displays(out, system, layers);
    }
    if (!section.equals("displays")) {
      out.println("WINDOW MANAGER WINDOWS (dumpsys window windows)");
      int index = 0;
      if (display.isSplit()) {
        Rect handle = Touchscreen.dividerHandle(display);
        out.printf(
            Locale.ROOT,
            "  Window #%d Window{0 u0 StageCoordinatorSplitDivider}:%n    touchable"
                + " region=SkRegion((%d,%d,%d,%d))%n    Frames: frame=%s%n",
            index++,
            handle.left,
            handle.top,
            handle.right,
            handle.bottom,
            display.divider().toShortString());
      }
      for (int i = layers.size() - 1; i >= 0; i--) {
        out.printf(
            Locale.ROOT,
            "  Window #%d %s:%n    Frames: frame=%s%n",
            index++,
            name(layers.get(i)),
            layers.get(i).frame().toShortString());
      }
    }
  }

  private static void displays(PrintStream out, SystemServer system, List<Layer> layers) {
    DisplayState display = system.display;
    List<TaskLine> tasks = tasks(system);
    out.println(
        "WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)\n"
            + "  Display: mDisplayId=0 (organized)");
    out.printf(
        Locale.ROOT,
        "    init=%s %ddpi%s cur=%dx%d%n",
        display.fold.size,
        DisplayState.PHYSICAL_DENSITY,
        display.sizeOverride == null && display.density == DisplayState.PHYSICAL_DENSITY
            ? ""
            : " base=" + display.size() + " " + display.density + "dpi",
        display.bounds().width(),
        display.bounds().height());
    out.println(
        "  mCurrentFocus="
            + layers.stream().filter(Layer::focused).findFirst().map(Dumpsys::name).orElse("null"));
    out.println("  mFocusedApp=" + activityRecord(tasks.get(0)));
    out.println(
        "\n  Task display areas in top down Z order:\n    TaskDisplayArea DefaultTaskDisplayArea");
    for (TaskLine task : tasks) {
      out.printf(
          Locale.ROOT,
          "      * Task{%1$x #%1$d type=%2$s U=0 visible=%3$b visibleRequested=%3$b mode=%4$s"
              + " translucent=false sz=1}%n        bounds=%5$s%n        * %6$s%n",
          task.id(),
          task.id() == HOME_TASK ? "home" : "standard",
          task.visible(),
          task.split() ? "multi-window" : "fullscreen",
          task.bounds().toShortString(),
          activityRecord(task));
    }
    out.println(
        "\n  DisplayRotation\n    mRotation="
            + display.rotation()
            + " mDeferredRotationPauseCount=0");
    out.println("\n  WindowInsetsStateController\n    InsetsState");
    int bars = system.windows.visibleBars();
    String source = "        InsetsSource id=%d type=%s frame=%s visible=%b flags=%n";
    out.printf(
        Locale.ROOT,
        source,
        1,
        "statusBars",
        display.statusBar().toShortString(),
        (bars & WindowInsets.Type.statusBars()) != 0);
    out.printf(
        Locale.ROOT,
        source,
        2,
        "navigationBars",
        display.navigationBar().toShortString(),
        (bars & WindowInsets.Type.navigationBars()) != 0);
    out.printf(
        Locale.ROOT,
        source,
        3,
        "ime",
        display.keyboard().toShortString(),
        !display.keyboard().isEmpty());
  }

  /** Top first. */
  private static List<TaskLine> tasks(SystemServer system) {
    Task task = system.task;
    DisplayState display = system.display;
    boolean split = display.isSplit();
    List<TaskLine> tasks = new ArrayList<>();
    if (task.top() != null) {
      tasks.add(
          new TaskLine(
              task.id(), task.top().component, display.appBounds(), task.isVisible(), split));
    }
    if (task.settingsRunning) {
      tasks.add(
          new TaskLine(
              SETTINGS_TASK,
              SystemScreen.SETTINGS.component,
              split ? display.paneBounds(1 - display.pane) : display.bounds(),
              split || task.front == Task.Front.SETTINGS,
              split));
    }
    tasks.add(
        new TaskLine(
            HOME_TASK,
            SystemScreen.HOME.component,
            display.bounds(),
            tasks.stream().noneMatch(TaskLine::visible),
            false));
    tasks.sort(Comparator.comparing(line -> !line.visible()));
    return tasks;
  }

  private static String activityRecord(TaskLine task) {
    return "ActivityRecord{"
        + task.id()
        + " u0 "
        + task.top().flattenToShortString()
        + " t"
        + task.id()
        + "}";
  }

  private static String name(Layer layer) {
    return "Window{0 u0 " + layer.title().replaceAll("[\\r\\n]", " ") + "}";
  }
}

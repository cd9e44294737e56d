package screenproof.hosted.server;

import android.app.WindowConfiguration;
import android.graphics.Rect;
import android.os.IBinder;
import android.os.RemoteException;
import android.util.MergedConfiguration;
import android.view.Display;
import android.view.IWindow;
import android.view.InsetsState;
import android.view.ViewRootImpl;
import android.view.WindowInsets;
import android.view.WindowLayout;
import android.view.WindowManager.LayoutParams;
import android.window.ClientWindowFrames;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import screenproof.hosted.runtime.HeadStart;
import screenproof.hosted.runtime.Reflect;

/** The app's windows: their frames, their order and which has the focus. */
public final class Windows {
  static final class Window {
    final LayoutParams attributes = new LayoutParams();
    final ClientWindowFrames frames = new ClientWindowFrames();
    IWindow client;
    ViewRootImpl root;
    ActivityRecord activity;
    Window parent;
    int width = WindowLayout.UNSPECIFIED_LENGTH;
    int height = WindowLayout.UNSPECIFIED_LENGTH;
    int visibleTypes;
    boolean shown;
    boolean appVisible = true;

    /** What the client was last told. */
    Object reported;
  }

  private final SystemServer system;
  private final WindowLayout layout = new WindowLayout();
  private final Map<IBinder, Window> windows = new LinkedHashMap<>();
  private Window focused;

  Windows(SystemServer system) {
    this.system = system;
  }

  /** What the display shows, bottom first. */
  public List<Layer> layers() {
    Task task = system.task;
    DisplayState display = system.display;
    List<Layer> layers = new ArrayList<>();
    if (display.isSplit()) {
      layers.add(layerOf(SystemScreen.SETTINGS, display.paneBounds(1 - display.pane), false));
    } else if (!task.isVisible()) {
      layers.add(
          layerOf(
              task.front == Task.Front.SETTINGS ? SystemScreen.SETTINGS : SystemScreen.HOME,
              display.bounds(),
              true));
    }
    for (ActivityRecord activity : task.running()) {
      if (activity.visible && task.isVisible()) {
        if (activity.screen != null) {
          layers.add(layerOf(activity.screen, display.appBounds(), activity == task.top()));
        }
        shownWindowsOf(activity).forEach(window -> layers.add(layerOf(window)));
      }
    }
    shownWindowsOf(null).forEach(window -> layers.add(layerOf(window)));
    return layers;
  }

  /** The {@code WindowInsets.Type} of the bars that show. A window cannot hide them in a split. */
  public int visibleBars() {
    ActivityRecord top =
        system.task.isVisible() && !system.display.isSplit() ? system.task.top() : null;
    return windows.values().stream()
        .filter(
            window ->
                top != null
                    && window.activity == top
                    && window.attributes.type == LayoutParams.TYPE_BASE_APPLICATION)
        .mapToInt(window -> window.visibleTypes)
        .findFirst()
        .orElse(WindowInsets.Type.defaultVisible());
  }

  /** Returns null if the window's token names nothing that it could belong to. */
  Window add(IWindow client, LayoutParams attributes, int visibleTypes) {
    Window window = new Window();
    window.client = system.oneWay(IWindow.class, client);
    window.root = Reflect.<WeakReference<ViewRootImpl>>get(client, "mViewAncestor").get();
    window.attributes.copyFrom(attributes);
    window.visibleTypes = visibleTypes;
    if (attributes.type < LayoutParams.FIRST_SYSTEM_WINDOW) {
      window.parent = windows.get(attributes.token);
      window.activity =
          window.parent != null ? window.parent.activity : system.task.find(attributes.token);
      if (window.parent == null && window.activity == null) {
        return null;
      }
    }
    windows.put(client.asBinder(), window);
    HeadStart.onNewWindow();
    return window;
  }

  Window find(IBinder client) {
    return windows.get(client);
  }

  void remove(IBinder client) {
    windows.remove(client);
  }

  void clear() {
    windows.clear();
    focused = null;
  }

  InsetsState insets() {
    return system.display.insets(visibleBars());
  }

  MergedConfiguration configurationOf(Window window) {
    return window.activity == null
        ? system.task.mergedConfiguration()
        : new MergedConfiguration(
            system.task.configuration(), window.activity.configuration.getOverrideConfiguration());
  }

  /** Computes a window's frames with the framework's own rules, and notes that it will be told. */
  void place(Window window) {
    WindowConfiguration config =
        configurationOf(window).getOverrideConfiguration().windowConfiguration;
    InsetsState insets = insets();
    Rect safe = new Rect();
    insets.getDisplayCutoutSafe(safe);
    window.frames.attachedFrame =
        window.parent == null ? null : new Rect(window.parent.frames.frame);
    layout.computeFrames(
        window.attributes,
        insets,
        safe,
        config.getBounds(),
        config.getWindowingMode(),
        window.width,
        window.height,
        window.visibleTypes,
        1,
        window.frames);
    window.reported = List.of(new Rect(window.frames.frame), insets, configurationOf(window));
  }

  void reportVisibility(ActivityRecord activity) throws RemoteException {
    for (Window window : windows.values()) {
      if (window.activity == activity && window.appVisible != activity.visible) {
        window.appVisible = activity.visible;
        window.client.dispatchAppVisibility(activity.visible);
      }
    }
  }

  /** Tells each window what has changed for it: its frame, the insets, or the focus. */
  void refresh() throws RemoteException {
    for (Window window : windows.values()) {
      Object before = window.reported;
      if (window.appVisible) {
        place(window);
      }
      if (!window.reported.equals(before)) {
        window.client.resized(
            new ClientWindowFrames(window.frames),
            false,
            configurationOf(window),
            insets(),
            true,
            false,
            Display.DEFAULT_DISPLAY,
            -1,
            false,
            null);
      }
    }
    ActivityRecord top = system.task.isVisible() ? system.task.top() : null;
    Window next =
        top == null
            ? null
            : shownWindowsOf(top).stream()
                .filter(window -> (window.attributes.flags & LayoutParams.FLAG_NOT_FOCUSABLE) == 0)
                .reduce((lower, upper) -> upper)
                .orElse(null);
    if (next != focused) {
      if (windows.containsValue(focused)) {
        reportFocus(focused, false);
      }
      focused = next;
      if (next != null) {
        reportFocus(next, true);
      }
    }
  }

  private void reportFocus(Window window, boolean hasFocus) {
    system.handler.post(() -> window.root.windowFocusChanged(hasFocus));
  }

  /** An activity's own window, then its dialogs as they were added, each followed by its popups. */
  private List<Window> shownWindowsOf(ActivityRecord activity) {
    List<Window> ordered = new ArrayList<>();
    windows.values().stream()
        .filter(window -> window.activity == activity && window.parent == null)
        .sorted(
            Comparator.comparing(
                window -> window.attributes.type != LayoutParams.TYPE_BASE_APPLICATION))
        .forEach(window -> addWithChildren(window, ordered));
    return ordered;
  }

  private void addWithChildren(Window window, List<Window> ordered) {
    if (window.shown) {
      ordered.add(window);
      windows.values().stream()
          .filter(child -> child.parent == window)
          .forEach(child -> addWithChildren(child, ordered));
    }
  }

  private Layer layerOf(Window window) {
    LayoutParams attributes = new LayoutParams();
    attributes.copyFrom(window.attributes);
    return new Layer(
        attributes.packageName,
        attributes.getTitle().toString(),
        new Rect(window.frames.frame),
        window.activity == null ? system.display.bounds() : system.display.appBounds(),
        attributes,
        window.root,
        null,
        window == focused);
  }

  private Layer layerOf(SystemScreen screen, Rect task, boolean hasFocus) {
    LayoutParams attributes =
        new LayoutParams(
            LayoutParams.TYPE_BASE_APPLICATION,
            screen.isDialog() ? LayoutParams.FLAG_DIM_BEHIND : 0);
    attributes.dimAmount = 0.6f;
    return new Layer(
        screen.component.getPackageName(),
        screen.component.flattenToString(),
        screen.frame(task, system.display),
        task,
        attributes,
        null,
        screen,
        hasFocus);
  }
}

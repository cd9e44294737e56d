package screenproof.hosted.screen;

import android.graphics.Rect;
import android.text.TextUtils;
import android.view.View;
import android.view.ViewGroup;
import android.view.WindowManager.LayoutParams;
import android.view.accessibility.AccessibilityNodeIdManager;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeProvider;
import android.webkit.WebView;
import android.widget.AdapterView;
import android.widget.TextView;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import screenproof.hosted.dex.Coverage;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.AppThreads;
import screenproof.hosted.runtime.HostLimit;
import screenproof.hosted.runtime.Reflect;
import screenproof.hosted.server.InstalledApp;
import screenproof.hosted.server.Layer;
import screenproof.hosted.server.SystemScreen;
import screenproof.hosted.server.SystemServer;
import screenproof.hosted.web.WebProvider;

/** Dumps the accessibility tree in uiautomator's format, optionally with {@link ExactFacts}. */
public final class Hierarchy {
  private static final int MAX_DEPTH = 200;

  /** Compose's handles for selecting text are windows too, and lower than a row. */
  private static final int LEAST_ROW_DP = 44;

  private static final int FETCH_FLAGS =
      AccessibilityNodeInfo.FLAG_SERVICE_REQUESTS_INCLUDE_NOT_IMPORTANT_VIEWS
          | AccessibilityNodeInfo.FLAG_SERVICE_REQUESTS_REPORT_VIEW_IDS;

  /** What a dump holds beyond the focused window's plain attributes. */
  public enum Extra {
    ALL_WINDOWS,
    FACTS,
    DRAWING
  }

  private final SystemServer system;
  private final Set<Extra> extras;
  private final XmlOut xml = new XmlOut();
  private boolean floats;
  private float scale = 1;
  private DrawnText drawn;

  private Hierarchy(SystemServer system, Set<Extra> extras) {
    this.system = system;
    this.extras = extras;
  }

  /** Empty while no window has the focus, as between two activities. */
  public static Optional<String> dump(SystemServer system, Set<Extra> extras) {
    WebProvider.INSTANCE.readPages();
    Supplier<String> dump = () -> new Hierarchy(system, extras).write();
    return AppProcess.callOnMain(dump)
        .or(
            () ->
                AppProcess.currentPackage() == null
                    ? Optional.ofNullable(dump.get())
                    : Optional.empty());
  }

  private String write() {
    List<Layer> layers = SystemServer.query(system.windows::layers);
    layers.removeIf(layer -> layer.root() != null && layer.root().getView() == null);
    Layer focused = layers.stream().filter(Layer::focused).findFirst().orElse(null);
    if (focused == null) {
      return null;
    }
    if (!extras.contains(Extra.ALL_WINDOWS)) {
      writeHierarchy(focused, layers);
      return xml.toString();
    }
    // Accessibility sees a task's windows from the top down to its first modal one.
    xml.begin("displays").begin("display").attribute("id", 0);
    for (int i = layers.size() - 1, index = 0; i >= 0; i--) {
      Layer layer = layers.get(i);
      if (!layer.isToast()
          && (i >= layers.indexOf(focused) || !layer.task().equals(focused.task()))) {
        xml.begin("window")
            .attribute("index", index++)
            .attribute("title", layer.title())
            .attribute("bounds", layer.frame())
            .attribute("active", layer.focused())
            .attribute("focused", layer.focused())
            .attribute("accessibility-focused", false)
            .attribute("id", i)
            .attribute("layer", i)
            .attribute("type", "TYPE_APPLICATION");
        writeHierarchy(layer, layers);
        xml.end();
      }
    }
    xml.end();
    xml.end();
    return xml.toString();
  }

  private void writeHierarchy(Layer layer, List<Layer> layers) {
    xml.begin("hierarchy").attribute("rotation", system.display.rotation());
    if (extras.contains(Extra.FACTS)) {
      layers.stream()
          .filter(Layer::isToast)
          .findFirst()
          .ifPresent(toast -> xml.attribute("toast", textOf(toast.root().getView())));
      xml.attribute(
          "requests", AppThreads.countAwaitingReply() + WebProvider.INSTANCE.countRequests());
    }
    InstalledApp app = AppProcess.currentPackage() == null ? null : system.runningApp();
    if (extras.contains(Extra.FACTS) && app != null && app.coverage() != null) {
      xml.attribute("blocks", app.coverage().countBlocks())
          .attribute("deeds", Coverage.deeds)
          .attribute("storage", app.storageMark());
    }
    if (extras.contains(Extra.FACTS) && !HostLimit.touched().isEmpty()) {
      xml.attribute("limits", String.join(", ", HostLimit.touched()));
    }
    if (layer.screen() != null) {
      writeSystemScreen(layer);
    } else {
      writeWindow(layer, false);
      if (extras.contains(Extra.FACTS)) {
        layers.subList(layers.indexOf(layer) + 1, layers.size()).stream()
            .filter(
                above ->
                    above.root() != null
                        && above.task().equals(layer.task())
                        && isFloatingList(above))
            .reduce((lower, upper) -> upper)
            .ifPresent(above -> writeWindow(above, true));
      }
    }
    xml.end();
  }

  /**
   * Suggestions and drop-downs take touches and no focus. So does a field's error, which lists
   * nothing.
   */
  private static boolean isFloatingList(Layer layer) {
    int type = layer.attributes().type;
    return type >= LayoutParams.FIRST_SUB_WINDOW
        && type <= LayoutParams.LAST_SUB_WINDOW
        && !layer.has(LayoutParams.FLAG_NOT_TOUCHABLE)
        && holdsList(layer.root().getView());
  }

  private static boolean holdsList(View view) {
    return view instanceof AdapterView<?>
        || view.canScrollVertically(1)
        || (view.getAccessibilityNodeProvider() != null
            && view.getHeight() > view.getResources().getDisplayMetrics().density * LEAST_ROW_DP)
        || (view instanceof ViewGroup group
            && IntStream.range(0, group.getChildCount())
                .anyMatch(i -> holdsList(group.getChildAt(i))));
  }

  private void writeWindow(Layer layer, boolean floats) {
    this.floats = floats;
    scale = layer.scale();
    Object attachInfo = Reflect.get(layer.root(), "mAttachInfo");
    Reflect.set(attachInfo, "mAccessibilityFetchFlags", FETCH_FLAGS);
    try {
      View root = layer.root().getView();
      drawn =
          extras.contains(Extra.DRAWING) && layer.focused() && scale == 1
              ? new DrawnText(root)
              : null;
      if (drawn != null) {
        xml.attribute("out-of-sight", OutOfSight.in(root));
      }
      writeNode(
          root.createAccessibilityNodeInfo(), root, AccessibilityNodeProvider.HOST_VIEW_ID, 0, 0);
    } finally {
      Reflect.set(attachInfo, "mAccessibilityFetchFlags", 0);
    }
  }

  private void writeNode(
      AccessibilityNodeInfo node, View view, int virtualId, int index, int depth) {
    beginNode(node, index);
    if (extras.contains(Extra.FACTS)) {
      if (floats && depth == 0) {
        xml.attribute("floats", true);
      }
      if (virtualId == AccessibilityNodeProvider.HOST_VIEW_ID
          && node.isClickable()
          && TextUtils.isEmpty(node.getText())
          && TextUtils.isEmpty(node.getContentDescription())) {
        xml.attribute("code-names", CodeNames.of(view));
      }
      ExactFacts.writeField(xml, node, view);
      ExactFacts.writeScrolling(xml, node, view, virtualId);
      if (view instanceof WebView && !screenproof.hosted.web.Chromium.isInstalled()) {
        xml.attribute("not-drawn", "WebView");
      } else if (depth == MAX_DEPTH && node.getChildCount() > 0) {
        xml.attribute("not-drawn", "view that is nested over " + MAX_DEPTH + " deep");
      }
    }
    if (drawn != null && !TextUtils.isEmpty(node.getText())) {
      ExactFacts.writeLayout(xml, node, view, virtualId);
      drawn.write(xml, node, virtualId != AccessibilityNodeProvider.HOST_VIEW_ID);
    }
    if (view instanceof WebView web) {
      WebNodes.write(xml, web, extras.contains(Extra.FACTS));
    }
    for (int i = 0; i < node.getChildCount() && depth < MAX_DEPTH; i++) {
      long id = node.getChildId(i);
      View host =
          AccessibilityNodeIdManager.getInstance()
              .findView(AccessibilityNodeInfo.getAccessibilityViewId(id));
      if (host == null || !host.isShown()) {
        continue;
      }
      int childId = AccessibilityNodeInfo.getVirtualDescendantId(id);
      AccessibilityNodeInfo child = describe(host, childId);
      if (child != null && child.isVisibleToUser()) {
        writeNode(child, host, childId, i, depth + 1);
      }
    }
    xml.end();
  }

  /** A view that cannot describe itself is left out: the crash would be caused by our looking. */
  private static AccessibilityNodeInfo describe(View host, int virtualId) {
    try {
      AccessibilityNodeProvider provider = host.getAccessibilityNodeProvider();
      return provider == null
          ? host.createAccessibilityNodeInfo()
          : provider.createAccessibilityNodeInfo(virtualId);
    } catch (RuntimeException e) {
      return null;
    }
  }

  private void beginNode(AccessibilityNodeInfo node, int index) {
    Rect bounds = new Rect();
    node.getBoundsInScreen(bounds);
    bounds.scale(scale);
    if (!bounds.intersect(system.display.bounds())) {
      bounds.setEmpty();
    }
    xml.begin("node")
        .attribute("index", index)
        .attribute("text", node.getText())
        .attribute("resource-id", node.getViewIdResourceName())
        .attribute("class", node.getClassName())
        .attribute("package", node.getPackageName())
        .attribute("content-desc", node.getContentDescription())
        .attribute("checkable", node.isCheckable())
        .attribute("checked", node.isChecked())
        .attribute("clickable", node.isClickable())
        .attribute("enabled", node.isEnabled())
        .attribute("focusable", node.isFocusable())
        .attribute("focused", node.isFocused())
        .attribute("scrollable", node.isScrollable())
        .attribute("long-clickable", node.isLongClickable())
        .attribute("password", node.isPassword())
        .attribute("selected", node.isSelected())
        .attribute("bounds", bounds)
        .attribute("drawing-order", node.getDrawingOrder())
        .attribute("hint", node.getHintText());
  }

  private void writeSystemScreen(Layer layer) {
    beginNode(systemNode(layer, "android.widget.FrameLayout", layer.frame()), 0);
    int index = 0;
    for (SystemScreen.Part part : layer.screen().parts(layer.frame(), system.display)) {
      AccessibilityNodeInfo node =
          systemNode(
              layer,
              part.accepts() == null ? "android.widget.TextView" : "android.widget.Button",
              part.bounds());
      node.setText(part.text());
      node.setViewIdResourceName(layer.packageName() + ":id/" + part.id());
      node.setClickable(part.accepts() != null);
      beginNode(node, index++);
      xml.end();
    }
    xml.end();
  }

  private static AccessibilityNodeInfo systemNode(Layer layer, String className, Rect bounds) {
    AccessibilityNodeInfo node = new AccessibilityNodeInfo();
    node.setPackageName(layer.packageName());
    node.setClassName(className);
    node.setBoundsInScreen(bounds);
    node.setEnabled(true);
    return node;
  }

  private static String textOf(View view) {
    if (view instanceof ViewGroup group) {
      return IntStream.range(0, group.getChildCount())
          .mapToObj(i -> textOf(group.getChildAt(i)))
          .collect(Collectors.joining(" "))
          .strip();
    }
    return view instanceof TextView label ? label.getText().toString() : "";
  }
}

package screenproof.hosted.screen;

import android.graphics.Rect;
import android.webkit.WebView;
import java.io.IOException;
import java.io.StringReader;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import screenproof.hosted.runtime.Logcat;
import screenproof.hosted.web.WebProvider;

/** Writes the widgets of a WebView's page into the hierarchy. */
final class WebNodes {
  private static final Set<String> BOXES = Set.of("bounds", "text-frame", "text-clip");

  /** What uiautomator has. */
  private static final Pattern PLAIN =
      Pattern.compile(
          "class|bounds|text|resource-id|content-desc|hint|check(able|ed)|clickable|enabled|focused|scrollable|password|selected");

  private final XmlOut xml;
  private final WebView view;
  private final boolean withFacts;
  private final Rect visible = new Rect();
  private final int[] origin;

  private WebNodes(XmlOut xml, WebView view, boolean withFacts) {
    this.xml = xml;
    this.view = view;
    this.withFacts = withFacts;
    this.origin = view.getLocationOnScreen();
    view.getBoundsOnScreen(visible, true);
  }

  static void write(XmlOut xml, WebView view, boolean withFacts) {
    String tree = WebProvider.INSTANCE.treeOf(view);
    try {
      if (tree != null) {
        Node page =
            DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(tree)))
                .getDocumentElement()
                .getFirstChild();
        new WebNodes(xml, view, withFacts).write(page);
      }
    } catch (IOException | ParserConfigurationException | SAXException e) {
      Logcat.add("main", 'W', "HostedAndroid", "A page could not be read: " + e);
    }
  }

  private void write(Node node) {
    NamedNodeMap facts = node.getAttributes();
    if (!onScreen(facts.getNamedItem("bounds").getNodeValue()).intersect(visible)) {
      return;
    }
    xml.begin("node").attribute("package", view.getContext().getPackageName());
    for (int i = 0; i < facts.getLength(); i++) {
      String name = facts.item(i).getNodeName();
      String value = facts.item(i).getNodeValue();
      if (name.equals("package") || (!withFacts && !PLAIN.matcher(name).matches())) {
        continue;
      }
      Rect box = BOXES.contains(name) ? onScreen(value) : null;
      if (name.equals("bounds")) {
        box.intersectUnchecked(visible);
      }
      xml.attribute(
          name, box != null ? box : name.equals("class") && !withFacts ? plainClass(value) : value);
    }
    for (Node child = node.getFirstChild(); child != null; child = child.getNextSibling()) {
      write(child);
    }
    xml.end();
  }

  private static String plainClass(String kind) {
    String name = kind.substring(kind.lastIndexOf('.') + 1);
    return name.matches("Page|Dialog|FrameLayout|OutwardLink")
        ? "android.view.View"
        : "android.widget." + name;
  }

  private Rect onScreen(String box) {
    Rect rect = Rect.unflattenFromString(box.replaceAll("[^\\d-]+", " ").strip());
    rect.offset(origin[0], origin[1]);
    return rect;
  }
}

package screenproof.hosted.server;

import android.content.res.AssetManager;
import android.content.res.Resources;
import android.content.res.XmlResourceParser;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;
import screenproof.hosted.dex.Coverage;

/**
 * Lists what an APK says that it has, beside how much of its code has run. Each line begins with
 * what it holds.
 */
public final class Declarations {
  private static final String ANDROID = "http://schemas.android.com/apk/res/android";
  private static final Pattern LISTS_ENTRIES = Pattern.compile("res/(menu|xml)/[^/]+\\.xml");

  private Declarations() {}

  public static String withCoverage(InstalledApp app) throws IOException {
    StringBuilder out = new StringBuilder();
    Coverage coverage = app.coverage();
    if (coverage != null) {
      out.append("methods ").append(coverage.countMethods()).append('\n');
      coverage
          .reachedMethods()
          .forEach(method -> out.append("reached ").append(method).append('\n'));
    }
    app.manifest.activities.stream()
        .filter(
            activity ->
                activity.info.targetActivity == null
                    && activity.info.enabled
                    && activity.info.theme != android.R.style.Theme_NoDisplay
                    && (coverage == null || coverage.isOwn(activity.className.replace('.', '/'))))
        .forEach(activity -> out.append("activity ").append(activity.className).append('\n'));
    app.startedActivities.forEach(name -> out.append("started ").append(name).append('\n'));
    entriesOf(app)
        .forEach(title -> out.append("entry ").append(title.replaceAll("\\s+", " ")).append('\n'));
    return out.toString();
  }

  private static Set<String> entriesOf(InstalledApp app) throws IOException {
    Set<String> titles = new LinkedHashSet<>();
    try (AssetManager assets = new AssetManager();
        ZipFile apk = new ZipFile(app.apk.toFile())) {
      int cookie = assets.addAssetPath(app.apk.toString());
      Resources resources = new Resources(assets, null, null);
      for (ZipEntry file : Collections.list(apk.entries())) {
        if (LISTS_ENTRIES.matcher(file.getName()).matches()) {
          try (XmlResourceParser xml = assets.openXmlResourceParser(cookie, file.getName())) {
            addTitles(xml, resources, titles);
          } catch (XmlPullParserException | Resources.NotFoundException | FileNotFoundException e) {
            continue; // The app cannot read it either.
          }
        }
      }
    }
    return titles;
  }

  private static void addTitles(XmlResourceParser xml, Resources resources, Set<String> titles)
      throws IOException, XmlPullParserException {
    for (int event = xml.next(); event != XmlPullParser.END_DOCUMENT; event = xml.next()) {
      if (event == XmlPullParser.START_TAG
          && (xml.getName().equals("item") || xml.getName().endsWith("Preference"))) {
        int id = xml.getAttributeResourceValue(ANDROID, "title", 0);
        String title = id == 0 ? xml.getAttributeValue(ANDROID, "title") : resources.getString(id);
        if (title != null && !title.isBlank()) {
          titles.add(title);
        }
      }
    }
  }
}

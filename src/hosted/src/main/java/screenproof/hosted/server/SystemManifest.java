package screenproof.hosted.server;

import android.content.pm.PermissionInfo;
import android.content.res.Resources;
import android.content.res.XmlResourceParser;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/**
 * What the framework's own manifest says about permissions and broadcasts. It is read on demand.
 */
final class SystemManifest {
  private static final String ANDROID = "http://schemas.android.com/apk/res/android";

  /** The modules of the system protect their own, which that manifest does not list. */
  private static final Pattern OF_MODULES =
      Pattern.compile("(com\\.)?android\\.(?!support\\.|intent\\.action\\.).*");

  private static final Map<String, Integer> LEVELS = new HashMap<>();
  private static final Set<String> PROTECTED_BROADCASTS = new HashSet<>();

  static {
    try (XmlResourceParser xml =
        Resources.getSystem().getAssets().openXmlResourceParser("AndroidManifest.xml")) {
      while (xml.next() != XmlPullParser.END_DOCUMENT) {
        String tag = xml.getEventType() == XmlPullParser.START_TAG ? xml.getName() : "";
        if (tag.equals("permission")) {
          LEVELS.put(
              xml.getAttributeValue(ANDROID, "name"),
              xml.getAttributeIntValue(ANDROID, "protectionLevel", 0));
        } else if (tag.equals("protected-broadcast")) {
          PROTECTED_BROADCASTS.add(xml.getAttributeValue(ANDROID, "name"));
        }
      }
    } catch (IOException | XmlPullParserException e) {
      throw new IllegalStateException(e);
    }
  }

  private SystemManifest() {}

  static boolean isProtectedBroadcast(String action) {
    return PROTECTED_BROADCASTS.contains(action)
        || OF_MODULES.matcher(action).matches()
        || action.startsWith("android.intent.action.MEDIA_");
  }

  /** Whether the user is asked for it. */
  static boolean isDangerous(String permission) {
    return (LEVELS.getOrDefault(permission, 0) & PermissionInfo.PROTECTION_MASK_BASE)
        == PermissionInfo.PROTECTION_DANGEROUS;
  }

  /** Whether only the system's own apps get it. One that the user can switch on counts as on. */
  static boolean isReserved(String permission) {
    int level = LEVELS.getOrDefault(permission, 0);
    return (level & PermissionInfo.PROTECTION_MASK_BASE) > PermissionInfo.PROTECTION_DANGEROUS
        && (level & PermissionInfo.PROTECTION_FLAG_APPOP) == 0;
  }
}

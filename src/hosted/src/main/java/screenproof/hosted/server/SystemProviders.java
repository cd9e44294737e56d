package screenproof.hosted.server;

import android.app.ActivityThread;
import android.app.ContentProviderHolder;
import android.content.ContentProvider;
import android.content.pm.ApplicationInfo;
import android.content.pm.ProviderInfo;
import java.util.Map;
import screenproof.hosted.runtime.HostLimit;

/** The content providers that every phone has. They start empty. */
final class SystemProviders {
  private static final String FONTS = "com.google.android.gms.fonts";

  /** By authority, with the permission that either reading or writing needs. */
  private static final Map<String, String> TABLES =
      Map.of(
          DocumentProvider.AUTHORITY,
          "",
          "media",
          "",
          "downloads",
          "",
          "com.android.contacts",
          "CONTACTS",
          "contacts",
          "CONTACTS",
          "com.android.calendar",
          "CALENDAR",
          "call_log",
          "CALL_LOG",
          "sms",
          "SMS",
          "mms",
          "SMS");

  private SystemProviders() {}

  /** Null if there is none. */
  static ProviderInfo describe(String authority) {
    if (!TABLES.containsKey(authority) && !authority.equals(FONTS)) {
      return null;
    }
    ProviderInfo info = new ProviderInfo();
    info.authority = info.name = authority;
    info.packageName = authority.equals(FONTS) ? FontProvider.PACKAGE : "com.android.providers";
    info.exported = true;
    info.grantUriPermissions = true;
    info.applicationInfo = new ApplicationInfo();
    info.applicationInfo.packageName = info.packageName;
    return info;
  }

  static ContentProviderHolder open(InstalledApp app, String authority) {
    ProviderInfo info = describe(authority);
    if (info == null) {
      if (authority.startsWith("com.android.")) {
        HostLimit.touch("the system's content provider " + authority);
      }
      return null;
    }
    String subject = TABLES.getOrDefault(authority, "");
    if (!subject.isEmpty()
        && !app.holds("android.permission.READ_" + subject)
        && !app.holds("android.permission.WRITE_" + subject)) {
      throw new SecurityException(
          "Permission Denial: opening provider "
              + authority
              + " requires android.permission.READ_"
              + subject);
    }
    ContentProvider provider =
        authority.equals(FONTS)
            ? new FontProvider()
            : authority.equals(DocumentProvider.AUTHORITY)
                ? new DocumentProvider()
                : new TableProvider();
    provider.attachInfoForTesting(ActivityThread.currentApplication(), info);
    ContentProviderHolder holder = new ContentProviderHolder(info);
    holder.provider = provider.getIContentProvider();
    holder.noReleaseNeeded = true;
    return holder;
  }
}

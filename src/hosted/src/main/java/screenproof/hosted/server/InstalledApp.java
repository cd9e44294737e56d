package screenproof.hosted.server;

import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.ComponentInfo;
import android.content.pm.PackageManager;
import android.content.pm.PackageParser;
import android.content.res.AssetManager;
import android.content.res.Resources;
import android.os.Build;
import android.util.ArraySet;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import screenproof.hosted.dex.AppCode;
import screenproof.hosted.framework.Framework;
import screenproof.hosted.runtime.Storage;

/** An installed APK and what the system keeps about it. */
public final class InstalledApp {
  private static final Pattern RUNTIME_PERMISSION =
      Pattern.compile(
          "android\\.permission\\.((READ|WRITE)_(EXTERNAL_STORAGE|CONTACTS|CALENDAR|CALL_LOG)|READ_MEDIA_\\w+"
              + "|ACCESS_(FINE|COARSE|BACKGROUND|MEDIA)_LOCATION|CAMERA|RECORD_AUDIO|POST_NOTIFICATIONS|GET_ACCOUNTS"
              + "|READ_PHONE_(STATE|NUMBERS)|CALL_PHONE|ANSWER_PHONE_CALLS|(SEND|READ|RECEIVE)_[SM]MS|BODY_SENSORS\\w*"
              + "|ACTIVITY_RECOGNITION|BLUETOOTH_(SCAN|CONNECT|ADVERTISE)|NEARBY_WIFI_DEVICES)");

  public final PackageParser.Package manifest;
  public final Path apk;
  final AppCode code;
  final long installTime = System.currentTimeMillis();
  final Set<String> granted = ConcurrentHashMap.newKeySet();
  final Set<String> denied = ConcurrentHashMap.newKeySet();
  final Map<String, Integer> componentStates = new ConcurrentHashMap<>();

  final Map<String, KeyStore.Entry> keys = new ConcurrentHashMap<>();
  private final Map<Integer, Boolean> opaqueThemes = new HashMap<>();

  InstalledApp(Path apk) throws IOException, PackageParser.PackageParserException {
    this.apk = apk;
    PackageParser parser = new PackageParser();
    parser.setCallback(PackageService.FEATURES::contains);
    Framework.PARSING_MANIFEST.set(true);
    try {
      manifest = parser.parsePackage(apk.toFile(), 0);
    } finally {
      Framework.PARSING_MANIFEST.remove();
    }
    manifest.mSigningDetails = signature(apk);
    code = new AppCode(apk);

    ApplicationInfo info = manifest.applicationInfo;
    info.uid = Framework.APP_UID;
    info.flags |= ApplicationInfo.FLAG_INSTALLED;
    info.sourceDir = info.publicSourceDir = info.scanSourceDir = apk.toString();
    info.nativeLibraryDir = apk.resolveSibling("lib").toString();
    info.processName = name();
    info.metaData = manifest.mAppMetaData;
    info.longVersionCode = manifest.getLongVersionCode();
    info.versionCode = manifest.mVersionCode;
    info.initForUser(0);
    createDataFolders();
    readThemes();
  }

  /** Whether an activity hides what is behind it. */
  boolean isOpaque(ActivityInfo activity) {
    return opaqueThemes.get(activity.getThemeResource());
  }

  private void readThemes() {
    try (AssetManager assets = new AssetManager()) {
      assets.addAssetPath(apk.toString());
      Resources resources = new Resources(assets, null, null);
      for (PackageParser.Activity activity : manifest.activities) {
        opaqueThemes.computeIfAbsent(
            activity.info.getThemeResource(),
            id -> {
              Resources.Theme theme = resources.newTheme();
              theme.applyStyle(Resources.selectDefaultTheme(id, targetSdk()), true);
              return !ActivityInfo.isTranslucentOrFloating(
                  theme.obtainStyledAttributes(com.android.internal.R.styleable.Window));
            });
      }
    }
  }

  public String name() {
    return manifest.packageName;
  }

  public int targetSdk() {
    return manifest.applicationInfo.targetSdkVersion;
  }

  public boolean isRuntimePermission(String permission) {
    return manifest.requestedPermissions.contains(permission)
        && RUNTIME_PERMISSION.matcher(permission).matches();
  }

  public void setGranted(String permission, boolean grant) {
    (grant ? granted : denied).add(permission);
    (grant ? denied : granted).remove(permission);
  }

  boolean holds(String permission) {
    return manifest.requestedPermissions.contains(permission)
        && (!isRuntimePermission(permission)
            || targetSdk() < Build.VERSION_CODES.M
            || granted.contains(permission));
  }

  boolean isEnabled(ComponentInfo component) {
    int state =
        componentStates.getOrDefault(
            component.name, PackageManager.COMPONENT_ENABLED_STATE_DEFAULT);
    return state == PackageManager.COMPONENT_ENABLED_STATE_DEFAULT
        ? component.enabled
        : state == PackageManager.COMPONENT_ENABLED_STATE_ENABLED;
  }

  /** What {@code pm clear} does. The app must not be running. */
  public void clearData() throws IOException {
    dataFolders().forEach(Storage::delete);
    createDataFolders();
    granted.clear();
    denied.clear();
    componentStates.clear();
    keys.clear();
  }

  void remove() {
    code.close();
    Storage.delete(apk.getParent());
  }

  List<Path> dataFolders() {
    return Stream.of("/data/user/0/", "/data/user_de/0/", "/sdcard/Android/data/")
        .map(folder -> Storage.resolve(folder + name()))
        .toList();
  }

  private void createDataFolders() throws IOException {
    for (Path folder : dataFolders()) {
      Files.createDirectories(folder);
    }
  }

  /** Signatures are not verified; an app that asks gets a stable stand-in. */
  private static PackageParser.SigningDetails signature(Path apk) {
    android.content.pm.Signature[] signatures = {
      new android.content.pm.Signature(
          apk.getFileName().toString().getBytes(StandardCharsets.UTF_8))
    };
    return new PackageParser.SigningDetails(
        signatures,
        PackageParser.SigningDetails.SignatureSchemeVersion.JAR,
        new ArraySet<>(),
        null);
  }
}

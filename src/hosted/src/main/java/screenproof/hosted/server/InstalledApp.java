package screenproof.hosted.server;

import android.app.NotificationChannel;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.ComponentInfo;
import android.content.pm.PackageManager;
import android.content.pm.PackageParser;
import android.content.res.AssetManager;
import android.content.res.Resources;
import android.os.Build;
import android.util.ArraySet;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import screenproof.hosted.dex.AppCode;
import screenproof.hosted.dex.Coverage;
import screenproof.hosted.framework.Framework;
import screenproof.hosted.runtime.Storage;

/** An installed APK and what the system keeps about it. */
public final class InstalledApp {
  /** From target 33 on, Android denies these without asking. */
  private static final Pattern OLD_STORAGE_PERMISSION =
      Pattern.compile("android\\.permission\\.(READ|WRITE)_EXTERNAL_STORAGE");

  private static final Pattern NO_DATA =
      Pattern.compile(
          "cache|code_cache|no_backup|app_webview|profile.*|.*(-shm|-journal|\\.lck|\\.log)");

  public final PackageParser.Package manifest;
  public final Path apk;
  final AppCode code;
  final long installTime = System.currentTimeMillis();
  final Set<String> granted = ConcurrentHashMap.newKeySet();
  final Set<String> startedActivities = ConcurrentHashMap.newKeySet();
  final Set<String> denied = ConcurrentHashMap.newKeySet();

  /** The permissions that the user has denied for good, so that no dialog asks again. */
  public final Set<String> fixed = ConcurrentHashMap.newKeySet();

  final Map<android.net.Uri, Integer> keptDocuments = new ConcurrentHashMap<>();
  volatile boolean wasReplaced;
  final Map<String, Integer> componentStates = new ConcurrentHashMap<>();

  final Map<String, KeyStore.Entry> keys = new ConcurrentHashMap<>();
  final Map<String, NotificationChannel> channels = new ConcurrentHashMap<>();
  private final Map<Integer, Boolean> opaqueThemes = new HashMap<>();

  InstalledApp(Path folder) throws IOException, PackageParser.PackageParserException {
    PackageParser parser = new PackageParser();
    parser.setCallback(PackageService.FEATURES::contains);
    Framework.PARSING_MANIFEST.set(true);
    try {
      manifest = parser.parsePackage(folder.toFile(), 0);
    } finally {
      Framework.PARSING_MANIFEST.remove();
    }
    apk = Path.of(manifest.baseCodePath);
    manifest.mSigningDetails = signature(apk);
    code = AppCode.install(manifest.getAllCodePaths().stream().map(Path::of).toList());

    ApplicationInfo info = manifest.applicationInfo;
    info.uid = Framework.APP_UID;
    info.flags |= ApplicationInfo.FLAG_INSTALLED;
    info.sourceDir = info.publicSourceDir = info.scanSourceDir = apk.toString();
    info.splitNames = manifest.splitNames;
    info.splitSourceDirs = info.splitPublicSourceDirs = manifest.splitCodePaths;
    info.nativeLibraryDir = code.libraries().folder().toString();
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
      manifest.getAllCodePaths().forEach(assets::addAssetPath);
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

  /** From its next launch on, the blocks of its own code are counted. */
  public void watchCode() {
    // What an earlier test has started must not count as reached.
    startedActivities.clear();
    code.watch(
        Stream.concat(
                Stream.of(name() + ".Main"),
                manifest.activities.stream()
                    .filter(activity -> !activity.intents.isEmpty())
                    .map(activity -> activity.className))
            .toList());
  }

  /** Who signed the APK, or an empty string if that cannot be read. */
  public String signer() {
    var result =
        android.util.apk.ApkSignatureVerifier.unsafeGetCertsWithoutVerification(
            android.content.pm.parsing.result.ParseTypeImpl.forDefaultParsing(), apk.toString(), 1);
    return result.isError()
        ? ""
        : Integer.toHexString(result.getResult().getSignatures()[0].hashCode());
  }

  /** A digest for each class of its own code, which must be watched. */
  public Map<String, String> digests() {
    return code.ownDigests();
  }

  /** Null unless its code is watched. */
  public Coverage coverage() {
    return code.coverage();
  }

  /**
   * Differs whenever one of its files does. Caches, and the files that SQLite and Chromium touch
   * unasked, do not count.
   */
  public String storageMark() {
    long mark = 1;
    for (Path folder : List.of(dataFolders().get(0), Storage.resolve("/sdcard"))) {
      mark += markOf(folder.toFile());
    }
    return Long.toHexString(mark);
  }

  private static long markOf(File file) {
    String name = file.getName();
    if (NO_DATA.matcher(name).matches()) {
      return 0;
    }
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    return children == null
        ? (file.lastModified() * 31 + file.length()) * (name.hashCode() | 1)
        : name.hashCode() + Arrays.stream(children).mapToLong(InstalledApp::markOf).sum();
  }

  public String name() {
    return manifest.packageName;
  }

  public int targetSdk() {
    return manifest.applicationInfo.targetSdkVersion;
  }

  public boolean isRuntimePermission(String permission) {
    return manifest.requestedPermissions.contains(permission)
        && SystemManifest.isDangerous(permission)
        && !isWithheld(permission);
  }

  public void setGranted(String permission, boolean grant) {
    (grant ? granted : denied).add(permission);
    (grant ? denied : granted).remove(permission);
    if (grant) {
      fixed.remove(permission);
    }
  }

  public boolean holds(String permission) {
    return manifest.requestedPermissions.contains(permission)
        && !isWithheld(permission)
        && (!isRuntimePermission(permission)
            || targetSdk() < Build.VERSION_CODES.M
            || granted.contains(permission));
  }

  private boolean isWithheld(String permission) {
    return SystemManifest.isReserved(permission)
        || (targetSdk() >= Build.VERSION_CODES.TIRAMISU
            && OLD_STORAGE_PERMISSION.matcher(permission).matches());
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
    fixed.clear();
    keptDocuments.clear();
    wasReplaced = false;
    componentStates.clear();
    keys.clear();
    channels.clear();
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

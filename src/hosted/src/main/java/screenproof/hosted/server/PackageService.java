package screenproof.hosted.server;

import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.ComponentInfo;
import android.content.pm.IPackageManager;
import android.content.pm.InstallSourceInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import android.content.pm.PackageParser;
import android.content.pm.ParceledListSlice;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.content.pm.pkg.FrameworkPackageUserState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import screenproof.hosted.framework.Framework;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.HostLimit;

/** Answers {@code PackageManager}. */
final class PackageService extends IPackageManager.Default {
  static final Set<String> FEATURES =
      Set.of(
          PackageManager.FEATURE_TOUCHSCREEN,
          PackageManager.FEATURE_TOUCHSCREEN_MULTITOUCH,
          PackageManager.FEATURE_FAKETOUCH,
          PackageManager.FEATURE_SCREEN_PORTRAIT,
          PackageManager.FEATURE_SCREEN_LANDSCAPE,
          PackageManager.FEATURE_WIFI,
          PackageManager.FEATURE_APP_WIDGETS,
          PackageManager.FEATURE_WEBVIEW);

  private static final ThreadLocal<Boolean> ASKS_FOR_FONTS = ThreadLocal.withInitial(() -> false);

  private final Packages packages;

  PackageService(Packages packages) {
    this.packages = packages;
  }

  @Override
  public PackageInfo getPackageInfo(String name, long flags, int user) {
    if (FontProvider.PACKAGE.equals(name)) {
      // A client of the fonts checks who signed their provider, and nobody else may find it.
      if (ASKS_FOR_FONTS.get()) {
        ASKS_FOR_FONTS.remove();
        return FontProvider.packageFor(packages.find(AppProcess.currentPackage()));
      }
      HostLimit.feed("Google Play services");
    }
    InstalledApp app = packages.find(name);
    if (app == null) {
      return null;
    }
    return PackageParser.generatePackageInfo(
        app.manifest,
        null,
        // The system adds these once the user has unlocked. No component matches without them.
        (int) flags
            | PackageManager.MATCH_DIRECT_BOOT_AWARE
            | PackageManager.MATCH_DIRECT_BOOT_UNAWARE,
        app.installTime,
        app.installTime,
        app.granted,
        FrameworkPackageUserState.DEFAULT,
        0);
  }

  @Override
  public ApplicationInfo getApplicationInfo(String name, long flags, int user) {
    InstalledApp app = packages.find(name);
    return app == null ? null : new ApplicationInfo(app.manifest.applicationInfo);
  }

  @Override
  public ActivityInfo getActivityInfo(ComponentName name, long flags, int user) {
    return find(name, manifest -> manifest.activities, activity -> new ActivityInfo(activity.info));
  }

  @Override
  public ActivityInfo getReceiverInfo(ComponentName name, long flags, int user) {
    return find(name, manifest -> manifest.receivers, receiver -> new ActivityInfo(receiver.info));
  }

  @Override
  public ServiceInfo getServiceInfo(ComponentName name, long flags, int user) {
    return find(name, manifest -> manifest.services, service -> new ServiceInfo(service.info));
  }

  @Override
  public ProviderInfo getProviderInfo(ComponentName name, long flags, int user) {
    return find(name, manifest -> manifest.providers, provider -> new ProviderInfo(provider.info));
  }

  @Override
  public ProviderInfo resolveContentProvider(String authority, long flags, int user) {
    ProviderInfo systems = SystemProviders.describe(authority);
    ASKS_FOR_FONTS.set(systems != null && systems.packageName.equals(FontProvider.PACKAGE));
    return packages.all().stream()
        .flatMap(app -> providersOf(app).stream())
        .filter(provider -> List.of(provider.authority.split(";")).contains(authority))
        .findFirst()
        .orElse(systems);
  }

  /** The enabled providers, in the order in which they start. */
  static List<ProviderInfo> providersOf(InstalledApp app) {
    return app.manifest.providers.stream()
        .filter(provider -> app.isEnabled(provider.info))
        .map(provider -> Packages.describe(app, provider, new ProviderInfo(provider.info)))
        .sorted(Comparator.comparingInt(provider -> -provider.initOrder))
        .toList();
  }

  @Override
  public ResolveInfo resolveIntent(Intent intent, String type, long flags, int user) {
    return activities(new Intent(intent).setDataAndType(intent.getData(), type)).stream()
        .findFirst()
        .orElse(null);
  }

  @Override
  public ParceledListSlice<ResolveInfo> queryIntentActivities(
      Intent intent, String type, long flags, int user) {
    return new ParceledListSlice<>(
        activities(new Intent(intent).setDataAndType(intent.getData(), type)));
  }

  @Override
  public ParceledListSlice<ResolveInfo> queryIntentReceivers(
      Intent intent, String type, long flags, int user) {
    return new ParceledListSlice<>(resolved(packages.receiversFor(intent)));
  }

  @Override
  public ResolveInfo resolveService(Intent intent, String type, long flags, int user) {
    return resolved(packages.servicesFor(intent)).stream().findFirst().orElse(null);
  }

  @Override
  public ParceledListSlice<ResolveInfo> queryIntentServices(
      Intent intent, String type, long flags, int user) {
    return new ParceledListSlice<>(resolved(packages.servicesFor(intent)));
  }

  @Override
  public ParceledListSlice<PackageInfo> getInstalledPackages(long flags, int user) {
    return new ParceledListSlice<>(
        packages.all().stream()
            .map(app -> getPackageInfo(app.name(), flags, user))
            .collect(Collectors.toList()));
  }

  @Override
  public ParceledListSlice<ApplicationInfo> getInstalledApplications(long flags, int user) {
    return new ParceledListSlice<>(
        packages.all().stream()
            .map(app -> getApplicationInfo(app.name(), flags, user))
            .collect(Collectors.toList()));
  }

  @Override
  public int getPackageUid(String name, long flags, int user) {
    return packages.find(name) == null ? -1 : Framework.APP_UID;
  }

  @Override
  public String[] getPackagesForUid(int uid) {
    return uid == Framework.APP_UID ? new String[] {AppProcess.currentPackage()} : null;
  }

  @Override
  public String getNameForUid(int uid) {
    return uid == Framework.APP_UID ? AppProcess.currentPackage() : null;
  }

  @Override
  public int getTargetSdkVersion(String name) {
    InstalledApp app = packages.find(name);
    return app == null ? -1 : app.targetSdk();
  }

  @Override
  public InstallSourceInfo getInstallSourceInfo(String name, int user) {
    return packages.find(name) == null ? null : new InstallSourceInfo(null, null, null, null);
  }

  @Override
  public void setComponentEnabledSetting(
      ComponentName name, int state, int flags, int user, String caller) {
    InstalledApp app = packages.find(name.getPackageName());
    if (app != null) {
      app.componentStates.put(name.getClassName(), state);
    }
  }

  @Override
  public int getComponentEnabledSetting(ComponentName name, int user) {
    InstalledApp app = packages.find(name.getPackageName());
    return app == null ? 0 : app.componentStates.getOrDefault(name.getClassName(), 0);
  }

  @Override
  public boolean hasSystemFeature(String name, int version) {
    return FEATURES.contains(name);
  }

  @Override
  public int checkPermission(String permission, String name, int user) {
    return PermissionService.check(packages.find(name), permission);
  }

  @Override
  public String getPermissionControllerPackageName() {
    return SystemScreen.PERMISSION_CONTROLLER;
  }

  private List<ResolveInfo> activities(Intent intent) {
    List<ActivityInfo> found = packages.activitiesFor(intent);
    return resolved(
        found.isEmpty() && SystemScreen.opensAnotherApp(intent)
            ? List.of(SystemScreen.otherAppInfo())
            : found);
  }

  private static List<ResolveInfo> resolved(List<? extends ComponentInfo> components) {
    List<ResolveInfo> results = new ArrayList<>();
    for (ComponentInfo component : components) {
      ResolveInfo result = new ResolveInfo();
      if (component instanceof ServiceInfo service) {
        result.serviceInfo = service;
      } else {
        result.activityInfo = (ActivityInfo) component;
      }
      results.add(result);
    }
    return results;
  }

  private <C extends PackageParser.Component<?>, I extends ComponentInfo> I find(
      ComponentName name,
      Function<PackageParser.Package, List<C>> components,
      Function<C, I> copy) {
    InstalledApp app = packages.find(name.getPackageName());
    if (app == null) {
      return null;
    }
    return components.apply(app.manifest).stream()
        .filter(component -> component.getComponentName().equals(name))
        .map(component -> Packages.describe(app, component, copy.apply(component)))
        .findFirst()
        .orElse(null);
  }
}

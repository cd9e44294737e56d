package screenproof.hosted.server;

import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.ComponentInfo;
import android.content.pm.PackageParser;
import android.content.pm.ServiceInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The installed apps, and the matching of intents to their components. */
public final class Packages {
  private final Map<String, InstalledApp> apps = new ConcurrentSkipListMap<>();

  private final Consumer<String> stopper;

  /** The app of an earlier run. It stays for its converted code, until another is installed. */
  private InstalledApp leftOver;

  Packages(Consumer<String> stopper) {
    this.stopper = stopper;
  }

  /** Installs the APKs of a folder. An update keeps the app's data. */
  public InstalledApp install(Path folder)
      throws IOException, PackageParser.PackageParserException {
    InstalledApp app = new InstalledApp(folder);
    if (leftOver != null && !leftOver.name().equals(app.name())) {
      uninstall(leftOver);
    }
    leftOver = null;
    stop(app.name());
    InstalledApp replaced = apps.put(app.name(), app);
    if (replaced != null) {
      app.granted.addAll(replaced.granted);
      app.fixed.addAll(replaced.fixed);
      app.keptDocuments.putAll(replaced.keptDocuments);
      app.wasReplaced = true;
      app.keys.putAll(replaced.keys);
      app.channels.putAll(replaced.channels);
      replaced.remove();
    }
    return app;
  }

  public void uninstall(InstalledApp app) throws IOException {
    stop(app.name());
    apps.remove(app.name());
    leftOver = null;
    app.clearData();
    app.remove();
  }

  /** Ends a run: no app keeps any data. */
  public void eraseAll() throws IOException {
    List<InstalledApp> installed = List.copyOf(apps.values());
    for (InstalledApp app : installed) {
      if (installed.size() > 1 || app.code.coverage() != null) {
        uninstall(app);
      } else {
        stop(app.name());
        app.clearData();
        leftOver = app;
      }
    }
  }

  /** What {@code am force-stop} does. */
  public void stop(String name) {
    stopper.accept(name);
  }

  /** Null if it is not installed. */
  public InstalledApp find(String name) {
    return name == null ? null : apps.get(name);
  }

  public Collection<InstalledApp> all() {
    return apps.values();
  }

  public List<ActivityInfo> activitiesFor(Intent intent) {
    return match(
        intent, app -> app.manifest.activities, activity -> activity.info, ActivityInfo::new);
  }

  List<ActivityInfo> receiversFor(Intent intent) {
    return match(
        intent, app -> app.manifest.receivers, receiver -> receiver.info, ActivityInfo::new);
  }

  List<ServiceInfo> servicesFor(Intent intent) {
    return match(intent, app -> app.manifest.services, service -> service.info, ServiceInfo::new);
  }

  /** Copies of the enabled components that take an intent. */
  private <C extends PackageParser.Component<?>, I extends ComponentInfo> List<I> match(
      Intent intent,
      Function<InstalledApp, List<C>> components,
      Function<C, I> infoOf,
      UnaryOperator<I> copy) {
    List<I> matches = new ArrayList<>();
    for (InstalledApp app : apps.values()) {
      for (C component : components.apply(app)) {
        if (app.isEnabled(infoOf.apply(component)) && takes(component, intent)) {
          matches.add(describe(app, component, copy.apply(infoOf.apply(component))));
        }
      }
    }
    return matches;
  }

  /** Completes a copy of a component's info. */
  static <I extends ComponentInfo> I describe(
      InstalledApp app, PackageParser.Component<?> component, I info) {
    info.metaData = component.metaData;
    info.applicationInfo = new ApplicationInfo(app.manifest.applicationInfo);
    return info;
  }

  private static boolean takes(PackageParser.Component<?> component, Intent intent) {
    if (intent.getComponent() != null) {
      return intent.getComponent().equals(component.getComponentName());
    }
    if (intent.getPackage() != null && !intent.getPackage().equals(component.owner.packageName)) {
      return false;
    }
    return component.intents != null
        && component.intents.stream().anyMatch(filter -> matches(filter, intent));
  }

  static boolean matches(IntentFilter filter, Intent intent) {
    return filter.match(
            intent.getAction(),
            intent.getType(),
            intent.getScheme(),
            intent.getData(),
            intent.getCategories(),
            "Packages")
        >= 0;
  }
}

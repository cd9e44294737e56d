package screenproof.hosted.server;

import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import screenproof.hosted.runtime.Storage;

/** A copy of shared storage and of what {@code pm clear} removes. The app must not be running. */
public final class DataSnapshot {
  private static final AtomicInteger IDS = new AtomicInteger();

  private final InstalledApp app;
  private final Path folder = Storage.resolve("/data/snapshots/" + IDS.incrementAndGet());
  private final Set<String> granted;
  private final Set<String> fixed;
  private final Map<android.net.Uri, Integer> keptDocuments;
  private final Map<String, Integer> componentStates;
  private final Map<String, KeyStore.Entry> keys;

  public DataSnapshot(InstalledApp app) throws IOException {
    this.app = app;
    granted = Set.copyOf(app.granted);
    fixed = Set.copyOf(app.fixed);
    keptDocuments = Map.copyOf(app.keptDocuments);
    componentStates = Map.copyOf(app.componentStates);
    keys = Map.copyOf(app.keys);
    for (int i = 0; i < app.dataFolders().size(); i++) {
      Storage.copy(app.dataFolders().get(i), folder.resolve(String.valueOf(i)));
    }
    Storage.copy(Storage.resolve("/sdcard"), folder.resolve("shared"));
    Storage.copy(Storage.resolve("/data/system/providers"), folder.resolve("providers"));
  }

  /** Takes the app as it is installed now, which may be an update of the one that was copied. */
  public void restore(InstalledApp into) throws IOException {
    Storage.wipeShared();
    Storage.copy(folder.resolve("shared"), Storage.resolve("/sdcard"));
    Storage.copy(folder.resolve("providers"), Storage.resolve("/data/system/providers"));
    into.clearData();
    into.granted.addAll(granted);
    into.fixed.addAll(fixed);
    into.keptDocuments.putAll(keptDocuments);
    into.componentStates.putAll(componentStates);
    into.keys.putAll(keys);
    for (int i = 0; i < app.dataFolders().size(); i++) {
      Storage.copy(folder.resolve(String.valueOf(i)), into.dataFolders().get(i));
    }
  }

  public void delete() {
    Storage.delete(folder);
  }
}

package screenproof.hosted.server;

import android.app.IUriGrantsManager;
import android.content.UriPermission;
import android.content.pm.ParceledListSlice;
import android.net.Uri;
import java.util.ArrayList;
import java.util.List;

/** Remembers the picked documents that the app has asked to keep. */
final class UriGrants extends IUriGrantsManager.Default {
  private final SystemServer system;

  UriGrants(SystemServer system) {
    this.system = system;
  }

  @Override
  public void takePersistableUriPermission(Uri uri, int flags, String toPackage, int user) {
    system.runningApp().keptDocuments.put(uri, flags);
  }

  @Override
  public void releasePersistableUriPermission(Uri uri, int flags, String toPackage, int user) {
    system.runningApp().keptDocuments.remove(uri);
  }

  @Override
  public ParceledListSlice<UriPermission> getUriPermissions(
      String name, boolean incoming, boolean persisted) {
    List<UriPermission> kept = new ArrayList<>();
    if (incoming) {
      system
          .runningApp()
          .keptDocuments
          .forEach((uri, flags) -> kept.add(new UriPermission(uri, flags, 0)));
    }
    return new ParceledListSlice<>(kept);
  }
}

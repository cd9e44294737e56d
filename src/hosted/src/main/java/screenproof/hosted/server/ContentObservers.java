package screenproof.hosted.server;

import android.content.ComponentName;
import android.content.IContentService;
import android.content.PeriodicSync;
import android.content.SyncAdapterType;
import android.content.SyncInfo;
import android.database.IContentObserver;
import android.net.Uri;
import android.os.RemoteException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tells content observers, and so cursors and loaders, that a URI has changed. */
final class ContentObservers extends IContentService.Default {
  private record Registration(Uri uri, boolean descendants, IContentObserver observer) {
    boolean hears(Uri changed) {
      return startsWith(uri, changed) || (descendants && startsWith(changed, uri));
    }
  }

  private final List<Registration> registrations = new CopyOnWriteArrayList<>();

  @Override
  public SyncAdapterType[] getSyncAdapterTypes() {
    return new SyncAdapterType[0];
  }

  @Override
  public void registerContentObserver(
      Uri uri, boolean descendants, IContentObserver observer, int user, int targetSdk) {
    registrations.add(new Registration(uri, descendants, observer));
  }

  @Override
  public void unregisterContentObserver(IContentObserver observer) {
    registrations.removeIf(registration -> registration.observer() == observer);
  }

  @Override
  public void notifyChange(
      Uri[] uris,
      IContentObserver source,
      boolean tellSource,
      int flags,
      int user,
      int targetSdk,
      String caller)
      throws RemoteException {
    for (Registration registration : registrations) {
      boolean self = registration.observer() == source;
      Uri[] heard = Arrays.stream(uris).filter(registration::hears).toArray(Uri[]::new);
      if (heard.length > 0 && (!self || tellSource)) {
        registration.observer().onChangeEtc(self, heard, flags, user);
      }
    }
  }

  @Override
  public List<SyncInfo> getCurrentSyncs() {
    return List.of();
  }

  @Override
  public List<PeriodicSync> getPeriodicSyncs(
      android.accounts.Account account, String authority, ComponentName service) {
    return List.of();
  }

  void clear() {
    registrations.clear();
  }

  private static boolean startsWith(Uri uri, Uri prefix) {
    List<String> path = uri.getPathSegments();
    List<String> start = prefix.getPathSegments();
    return Objects.equals(uri.getAuthority(), prefix.getAuthority())
        && path.size() >= start.size()
        && path.subList(0, start.size()).equals(start);
  }
}

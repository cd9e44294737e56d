package screenproof.hosted.server;

import android.content.Intent;
import android.net.ConnectivityManager;
import java.util.TimeZone;
import screenproof.hosted.framework.SystemPatches;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.Network;
import screenproof.hosted.runtime.VirtualClock;

/** Changes the time, the time zone and the network, and tells the app as a phone would. */
public final class Surroundings {
  private static final String FIRST_ZONE = TimeZone.getDefault().getID();

  private final SystemServer system;

  Surroundings(SystemServer system) {
    this.system = system;
  }

  public void setTime(long millis) {
    VirtualClock.setTimeOfDay(millis);
    SystemServer.change(system.alarms::onTimeChanged);
    announce(new Intent(Intent.ACTION_TIME_CHANGED));
  }

  public void setZone(String id) {
    applyZone(id);
    announce(new Intent(Intent.ACTION_TIMEZONE_CHANGED).putExtra(Intent.EXTRA_TIMEZONE, id));
  }

  @SuppressWarnings("deprecation") // Apps still listen for that broadcast.
  public void setOffline(boolean offline) {
    if (offline == Network.isOffline()) {
      return;
    }
    Network.setOffline(offline);
    AppProcess.callOnMain(
        () -> {
          SystemPatches.showConnectivity(android.app.ActivityThread.currentApplication());
          return true;
        });
    SystemServer.change(
        () -> {
          system.jobs.onNetworkChanged();
          system.broadcasts.send(
              new Intent(ConnectivityManager.CONNECTIVITY_ACTION)
                  .putExtra(ConnectivityManager.EXTRA_NO_CONNECTIVITY, offline));
        });
  }

  /** As on a new phone. The app must not be running. */
  public void reset() {
    applyZone(FIRST_ZONE);
    Network.setOffline(false);
    system.otherApps.forget();
  }

  private static void applyZone(String id) {
    // The framework drops the default at times, and Java then reads this again.
    System.setProperty("user.timezone", id);
    TimeZone.setDefault(TimeZone.getTimeZone(id));
    android.icu.util.TimeZone.setICUDefault(android.icu.util.TimeZone.getTimeZone(id));
  }

  /** These broadcasts also reach a receiver in the manifest. */
  private void announce(Intent intent) {
    SystemServer.change(
        () -> system.broadcasts.send(intent.setPackage(AppProcess.currentPackage())));
  }
}

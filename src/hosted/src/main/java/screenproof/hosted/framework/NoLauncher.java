package screenproof.hosted.framework;

import android.content.pm.LauncherApps;
import android.content.pm.ShortcutInfo;
import android.os.UserHandle;
import java.util.List;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowLauncherApps;

/** The app is never the phone's launcher, so it may not read shortcuts. */
@Implements(LauncherApps.class)
public class NoLauncher extends ShadowLauncherApps {
  @Override
  @Implementation
  protected List<ShortcutInfo> getShortcuts(LauncherApps.ShortcutQuery query, UserHandle user) {
    throw new SecurityException("Caller can't access shortcut information");
  }
}

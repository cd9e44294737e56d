package screenproof.hosted.server;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.app.ILocaleManager;
import android.app.ISearchManager;
import android.app.IUiModeManager;
import android.app.UiModeManager;
import android.content.pm.ParceledListSlice;
import android.os.Bundle;
import android.os.IUserManager;
import android.os.LocaleList;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityManager;
import android.view.accessibility.IAccessibilityManager;
import android.view.accessibility.IAccessibilityManagerClient;
import com.android.internal.util.IntPair;
import java.util.List;
import java.util.Locale;
import org.robolectric.shadows.ShadowServiceManager;

/** The system services that need only an answer or two. */
final class SmallServices {
  private SmallServices() {}

  static void register(SystemServer system) {
    ShadowServiceManager.addBinderService(
        "accessibility", IAccessibilityManager.class, new Accessibility());

    ShadowServiceManager.addBinderService("uimode", IUiModeManager.class, new UiMode(system));
    ShadowServiceManager.addBinderService("locale", ILocaleManager.class, new Locales(system));
    ShadowServiceManager.addBinderService(
        "search", ISearchManager.class, new Searchables(system.packages));
    ShadowServiceManager.addBinderService("user", IUserManager.class, new OneUser());
  }

  private static final class OneUser extends IUserManager.Default {
    @Override
    public boolean isUserUnlocked(int user) {
      return true;
    }

    @Override
    public boolean isUserUnlockingOrUnlocked(int user) {
      return true;
    }

    @Override
    public Bundle getUserRestrictions(int user) {
      return new Bundle();
    }

    @Override
    public int[] getProfileIds(int user, boolean enabledOnly) {
      return new int[] {user};
    }

    @Override
    public String getProfileType(int user) {
      return "";
    }
  }

  /** Enabled, with one service listed: Compose keeps its tree fresh only then. */
  private static final class Accessibility extends IAccessibilityManager.Default {
    @Override
    public long addClient(IAccessibilityManagerClient client, int user) {
      return IntPair.of(
          AccessibilityManager.STATE_FLAG_ACCESSIBILITY_ENABLED, AccessibilityEvent.TYPES_ALL_MASK);
    }

    @Override
    public List<AccessibilityServiceInfo> getEnabledAccessibilityServiceList(
        int feedback, int user) {
      AccessibilityServiceInfo service = new AccessibilityServiceInfo();
      service.feedbackType = AccessibilityServiceInfo.FEEDBACK_GENERIC;
      return (feedback & service.feedbackType) != 0 ? List.of(service) : List.of();
    }

    @Override
    public ParceledListSlice<AccessibilityServiceInfo> getInstalledAccessibilityServiceList(
        int user) {
      return new ParceledListSlice<>(List.of());
    }
  }

  private static final class UiMode extends IUiModeManager.Default {
    private final SystemServer system;

    UiMode(SystemServer system) {
      this.system = system;
    }

    @Override
    public int getCurrentModeType() {
      return android.content.res.Configuration.UI_MODE_TYPE_NORMAL;
    }

    @Override
    public int getNightMode() {
      return system.display.night ? UiModeManager.MODE_NIGHT_YES : UiModeManager.MODE_NIGHT_NO;
    }
  }

  private static final class Locales extends ILocaleManager.Default {
    private final SystemServer system;

    Locales(SystemServer system) {
      this.system = system;
    }

    @Override
    public void setApplicationLocales(
        String name, int user, LocaleList locales, boolean fromDelegate) {
      system.reconfigure(() -> system.display.appLocales = locales);
    }

    @Override
    public LocaleList getApplicationLocales(String name, int user) {
      return system.display.appLocales;
    }

    @Override
    public LocaleList getSystemLocales() {
      return new LocaleList(Locale.US);
    }
  }
}

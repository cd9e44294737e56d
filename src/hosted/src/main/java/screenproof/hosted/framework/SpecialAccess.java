package screenproof.hosted.framework;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.robolectric.shadows.ShadowSettings;

/** The permissions that a user grants in Settings, by their operations. Each starts as granted. */
public final class SpecialAccess {
  public static final String EXACT_ALARMS = "SCHEDULE_EXACT_ALARM";
  static final String ALL_FILES = "MANAGE_EXTERNAL_STORAGE";
  private static final String OVERLAYS = "SYSTEM_ALERT_WINDOW";

  private static final Set<String> DENIED = ConcurrentHashMap.newKeySet();

  private SpecialAccess() {}

  public static boolean has(String operation) {
    return !DENIED.contains(operation);
  }

  /** False for an operation that changes nothing here. */
  public static boolean set(String operation, boolean allowed) {
    if (!Set.of(EXACT_ALARMS, ALL_FILES, OVERLAYS).contains(operation)) {
      return false;
    }
    if (allowed) {
      DENIED.remove(operation);
    } else {
      DENIED.add(operation);
    }
    ShadowSettings.setCanDrawOverlays(has(OVERLAYS));
    return true;
  }

  public static void reset() {
    DENIED.clear();
    set(OVERLAYS, true);
  }
}

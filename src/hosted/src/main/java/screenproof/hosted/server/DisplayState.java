package screenproof.hosted.server;

import android.app.WindowConfiguration;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.graphics.Rect;
import android.os.Build;
import android.os.LocaleList;
import android.util.DisplayMetrics;
import android.util.Size;
import android.view.InsetsSource;
import android.view.InsetsState;
import android.view.WindowInsets;
import java.util.Locale;

/** The display, its system bars and the user's settings, and the configuration that follows. */
public final class DisplayState {
  /** A book-style foldable's states, each with the size of the screen that is lit. */
  public enum Fold {
    CLOSED(1080, 2400),
    HALF_OPENED(2208, 1840),
    OPENED(2208, 1840);

    public final Size size;

    Fold(int width, int height) {
      size = new Size(width, height);
    }
  }

  public static final int PHYSICAL_DENSITY = 420;

  private static final int STATUS_BAR_DP = 24;
  private static final int NAVIGATION_BAR_DP = 48;
  private static final int DIVIDER_DP = 10;

  /** From this width on, Android takes a screen for a tablet's. */
  private static final int LARGE_SCREEN_DP = 600;

  /** The first target whose orientation a large screen ignores. */
  private static final int ADAPTIVE_SDK = 36;

  /** Gboard's height above the navigation bar, upright and sideways. */
  private static final int KEYBOARD_DP = 270;

  private static final int LOW_KEYBOARD_DP = 190;

  public Fold fold = Fold.CLOSED;

  /** Null unless {@code wm size} has set one. */
  public Size sizeOverride;

  public int density = PHYSICAL_DENSITY;
  public int userRotation;
  public float fontScale = 1;
  public boolean night;
  public LocaleList appLocales = LocaleList.getEmptyLocaleList();

  /** The app's pane: 0 for top or left, 1 for bottom or right, or -1 when it fills the display. */
  public int pane = -1;

  /** An index into {@link #dividerStops}. */
  public int dividerStop = 1;

  /** What the top activity asks for, as an {@code ActivityInfo.SCREEN_ORIENTATION} value. */
  int requestedOrientation = ActivityInfo.SCREEN_ORIENTATION_UNSPECIFIED;

  int targetSdk;
  boolean keyboardShown;

  private boolean isLarge() {
    return dp(Math.min(size().getWidth(), size().getHeight())) >= LARGE_SCREEN_DP;
  }

  /** A phone that is turned has its navigation bar at the side. */
  public boolean hasBarAtSide() {
    return !isLarge() && rotation() % 2 == 1 && splitsSideBySide();
  }

  private boolean refusesOrientation() {
    boolean landscape = (userRotation % 2 == 1) == (size().getHeight() >= size().getWidth());
    return !isSplit()
        && (landscape
            ? ActivityInfo.isFixedOrientationPortrait(requestedOrientation)
            : ActivityInfo.isFixedOrientationLandscape(requestedOrientation));
  }

  /** With the navigation bar below it. Empty while it is hidden. */
  public Rect keyboard() {
    Rect area = bounds();
    area.right = hasBarAtSide() ? navigationBar().left : area.right;
    int bottom = hasBarAtSide() ? area.bottom : navigationBar().top;
    area.top =
        Math.max(
            area.height() / 3, bottom - pixels(hasBarAtSide() ? LOW_KEYBOARD_DP : KEYBOARD_DP));
    return keyboardShown ? area : new Rect();
  }

  public Size size() {
    return sizeOverride != null ? sizeOverride : fold.size;
  }

  public boolean isSplit() {
    return pane >= 0;
  }

  /** Neither split-screen nor a large screen turns for an activity. */
  public int rotation() {
    return refusesOrientation() && !isLarge() ? (userRotation + 1) % 2 : userRotation;
  }

  public Rect bounds() {
    return rotation() % 2 == 0
        ? new Rect(0, 0, size().getWidth(), size().getHeight())
        : new Rect(0, 0, size().getHeight(), size().getWidth());
  }

  public Rect statusBar() {
    return new Rect(0, 0, bounds().right, pixels(STATUS_BAR_DP));
  }

  public Rect navigationBar() {
    Rect bounds = bounds();
    return hasBarAtSide()
        ? new Rect(bounds.right - pixels(NAVIGATION_BAR_DP), 0, bounds.right, bounds.bottom)
        : new Rect(0, bounds.bottom - pixels(NAVIGATION_BAR_DP), bounds.right, bounds.bottom);
  }

  public boolean splitsSideBySide() {
    return bounds().width() > bounds().height();
  }

  /**
   * Where the divider snaps to: the middle, and where either pane is 16:9. Sideways, a large screen
   * has thirds, and a phone only the middle.
   */
  public int[] dividerStops() {
    Rect bounds = bounds();
    int start = splitsSideBySide() ? 0 : statusBar().bottom;
    int end =
        (hasBarAtSide()
                ? navigationBar().left
                : splitsSideBySide() ? bounds.right : navigationBar().top)
            - pixels(DIVIDER_DP);
    int small =
        splitsSideBySide()
            ? (end - start) / (isLarge() ? 3 : 2)
            : Math.min(bounds.width() * 9 / 16, (end - start) / 3);
    int middle = (start + end) / 2;
    return small == (end - start) / 2
        ? new int[] {middle, middle, middle}
        : new int[] {start + small, middle, end - small};
  }

  public Rect divider() {
    Rect bounds = bounds();
    int from = dividerStops()[dividerStop];
    int to = from + pixels(DIVIDER_DP);
    return splitsSideBySide()
        ? new Rect(from, 0, to, bounds.bottom)
        : new Rect(0, from, bounds.right, to);
  }

  public Rect paneBounds(int which) {
    Rect bounds = bounds();
    Rect divider = divider();
    if (splitsSideBySide()) {
      return which == 0
          ? new Rect(0, 0, divider.left, bounds.bottom)
          : new Rect(divider.right, 0, bounds.right, bounds.bottom);
    }
    return which == 0
        ? new Rect(0, 0, bounds.right, divider.top)
        : new Rect(0, divider.bottom, bounds.right, bounds.bottom);
  }

  public Rect appBounds() {
    Rect bounds = isSplit() ? paneBounds(pane) : bounds();
    // A large screen shows an older app in a box of the orientation that it insists on.
    if (isLarge() && refusesOrientation() && targetSdk < ADAPTIVE_SDK) {
      int shorter = Math.min(bounds.width(), bounds.height());
      int across = shorter * shorter / Math.max(bounds.width(), bounds.height());
      bounds.inset(
          splitsSideBySide() ? (bounds.width() - across) / 2 : 0,
          splitsSideBySide() ? 0 : (bounds.height() - across) / 2);
    }
    return bounds;
  }

  public int pixels(int dp) {
    return Math.round(dp * density / (float) DisplayMetrics.DENSITY_DEFAULT);
  }

  InsetsState insets(int visibleTypes) {
    InsetsState state = new InsetsState();
    state.setDisplayFrame(bounds());
    addBar(state, 1, WindowInsets.Type.statusBars(), statusBar(), visibleTypes);
    addBar(state, 2, WindowInsets.Type.navigationBars(), navigationBar(), visibleTypes);
    state
        .getOrCreateSource(InsetsSource.ID_IME, WindowInsets.Type.ime())
        .setFrame(keyboard())
        .setVisible(keyboardShown);
    return state;
  }

  private static void addBar(InsetsState state, int owner, int type, Rect frame, int visibleTypes) {
    for (int kind : new int[] {type, WindowInsets.Type.tappableElement()}) {
      state
          .getOrCreateSource(InsetsSource.createId(null, owner, kind), kind)
          .setFrame(frame)
          .setVisible((visibleTypes & type) != 0);
    }
  }

  /** The part of the configuration that describes the app's window. */
  Configuration windowConfiguration(int targetSdk) {
    Rect bounds = appBounds();
    Rect content = new Rect(bounds);
    Rect app = new Rect(bounds);
    if (targetSdk < Build.VERSION_CODES.VANILLA_ICE_CREAM) {
      // From Android 15 on, sizes include the system bars.
      if (hasBarAtSide()) {
        app.right = Math.min(app.right, navigationBar().left);
      } else {
        app.bottom = Math.min(app.bottom, navigationBar().top);
      }
      content.set(app.left, Math.max(app.top, statusBar().bottom), app.right, app.bottom);
    }
    Configuration config = new Configuration();
    config.fontScale = 0;
    config.densityDpi = density;
    config.screenWidthDp = config.compatScreenWidthDp = dp(content.width());
    config.screenHeightDp = config.compatScreenHeightDp = dp(content.height());
    config.smallestScreenWidthDp =
        config.compatSmallestScreenWidthDp = dp(Math.min(bounds.width(), bounds.height()));
    config.orientation =
        content.width() > content.height()
            ? Configuration.ORIENTATION_LANDSCAPE
            : Configuration.ORIENTATION_PORTRAIT;
    config.screenLayout =
        Configuration.reduceScreenLayout(
            Configuration.resetScreenLayout(0),
            Math.max(config.screenWidthDp, config.screenHeightDp),
            Math.min(config.screenWidthDp, config.screenHeightDp));
    WindowConfiguration window = config.windowConfiguration;
    window.setBounds(bounds);
    window.setAppBounds(app);
    window.setMaxBounds(bounds());
    window.setRotation(rotation());
    window.setDisplayRotation(rotation());
    window.setActivityType(WindowConfiguration.ACTIVITY_TYPE_STANDARD);
    window.setWindowingMode(
        isSplit()
            ? WindowConfiguration.WINDOWING_MODE_MULTI_WINDOW
            : WindowConfiguration.WINDOWING_MODE_FULLSCREEN);
    return config;
  }

  /** The process's configuration, which follows its top activity's window. */
  Configuration configuration(int targetSdk) {
    Configuration config = windowConfiguration(targetSdk);
    config.setLocales(appLocales.isEmpty() ? new LocaleList(Locale.US) : appLocales);
    config.screenLayout |= Configuration.SCREENLAYOUT_ROUND_NO;
    config.fontScale = fontScale;
    config.fontWeightAdjustment = 0;
    config.uiMode =
        Configuration.UI_MODE_TYPE_NORMAL
            | (night ? Configuration.UI_MODE_NIGHT_YES : Configuration.UI_MODE_NIGHT_NO);
    config.colorMode =
        Configuration.COLOR_MODE_HDR_NO | Configuration.COLOR_MODE_WIDE_COLOR_GAMUT_NO;
    config.touchscreen = Configuration.TOUCHSCREEN_FINGER;
    config.keyboard = Configuration.KEYBOARD_NOKEYS;
    config.keyboardHidden = Configuration.KEYBOARDHIDDEN_NO;
    config.hardKeyboardHidden = Configuration.HARDKEYBOARDHIDDEN_YES;
    config.navigation = Configuration.NAVIGATION_NONAV;
    config.navigationHidden = Configuration.NAVIGATIONHIDDEN_YES;
    return config;
  }

  private int dp(int pixels) {
    return Math.round(pixels * (float) DisplayMetrics.DENSITY_DEFAULT / density);
  }
}

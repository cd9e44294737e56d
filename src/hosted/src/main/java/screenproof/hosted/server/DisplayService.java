package screenproof.hosted.server;

import android.graphics.ColorSpace;
import android.graphics.Rect;
import android.hardware.display.DisplayManagerGlobal;
import android.hardware.display.IDisplayManager;
import android.hardware.display.IDisplayManagerCallback;
import android.hardware.display.WifiDisplayStatus;
import android.os.RemoteException;
import android.view.Display;
import android.view.DisplayInfo;

/** Answers {@code DisplayManager} for the one display. */
final class DisplayService extends IDisplayManager.Default {
  private static final float REFRESH_RATE = 60;

  private final SystemServer system;
  private IDisplayManagerCallback listener;
  private DisplayInfo reported;

  DisplayService(SystemServer system) {
    this.system = system;
  }

  @Override
  public DisplayInfo getDisplayInfo(int id) {
    return id == Display.DEFAULT_DISPLAY ? SystemServer.query(this::describe) : null;
  }

  @Override
  public int[] getDisplayIds(boolean includeDisabled) {
    return new int[] {Display.DEFAULT_DISPLAY};
  }

  @Override
  public int getPreferredWideGamutColorSpaceId() {
    return ColorSpace.Named.SRGB.ordinal();
  }

  @Override
  public void registerCallbackWithEventMask(IDisplayManagerCallback callback, long events) {
    SystemServer.change(() -> listener = system.oneWay(IDisplayManagerCallback.class, callback));
  }

  void reportChange() throws RemoteException {
    DisplayInfo info = describe();
    if (listener != null && reported != null && !info.equals(reported)) {
      listener.onDisplayEvent(Display.DEFAULT_DISPLAY, DisplayManagerGlobal.EVENT_DISPLAY_CHANGED);
    }
    reported = info;
  }

  void clear() {
    listener = null;
  }

  private DisplayInfo describe() {
    DisplayState display = system.display;
    Rect bounds = display.bounds();
    DisplayInfo info = new DisplayInfo();
    info.name = "Built-in Screen";
    info.uniqueId = "local:0";
    info.type = Display.TYPE_INTERNAL;
    info.state = Display.STATE_ON;
    info.flags = Display.FLAG_TRUSTED;
    info.rotation = display.rotation();
    info.logicalWidth = info.appWidth = bounds.width();
    info.logicalHeight = bounds.height();
    info.appHeight = display.navigationBar().top;
    info.smallestNominalAppWidth =
        info.smallestNominalAppHeight = Math.min(bounds.width(), bounds.height());
    info.largestNominalAppWidth =
        info.largestNominalAppHeight = Math.max(bounds.width(), bounds.height());
    info.logicalDensityDpi = display.density;
    info.physicalXDpi = info.physicalYDpi = display.density;
    info.modeId = info.defaultModeId = 1;
    info.renderFrameRate = REFRESH_RATE;
    info.supportedModes =
        new Display.Mode[] {
          new Display.Mode(1, display.size().getWidth(), display.size().getHeight(), REFRESH_RATE)
        };
    info.appsSupportedModes = info.supportedModes;
    return info;
  }

  @Override
  public WifiDisplayStatus getWifiDisplayStatus() {
    return new WifiDisplayStatus();
  }
}

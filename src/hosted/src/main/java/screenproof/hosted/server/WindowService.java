package screenproof.hosted.server;

import android.graphics.Rect;
import android.os.Bundle;
import android.os.IBinder;
import android.util.MergedConfiguration;
import android.view.IWindow;
import android.view.IWindowManager;
import android.view.IWindowSession;
import android.view.IWindowSessionCallback;
import android.view.InputChannel;
import android.view.InsetsSourceControl;
import android.view.InsetsState;
import android.view.SurfaceControl;
import android.view.View;
import android.view.WindowManager.LayoutParams;
import android.view.WindowManagerGlobal;
import android.view.WindowRelayoutResult;
import android.window.ClientWindowFrames;
import java.util.function.Consumer;

/** Answers {@code WindowManager}, and each {@code ViewRootImpl} through the session. */
final class WindowService extends IWindowManager.Default {
  private final SystemServer system;
  private final Windows windows;

  WindowService(SystemServer system) {
    this.system = system;
    this.windows = system.windows;
  }

  @Override
  public IWindowSession openSession(IWindowSessionCallback callback) {
    return new Session();
  }

  @Override
  public float getCurrentAnimatorScale() {
    return 1;
  }

  @Override
  public boolean isInTouchMode(int display) {
    return true;
  }

  @Override
  public boolean hasNavigationBar(int display) {
    return true;
  }

  @Override
  public boolean getWindowInsets(int display, IBinder token, InsetsState state) {
    state.set(SystemServer.query(windows::insets), true);
    return false;
  }

  private final class Session extends IWindowSession.Default {
    @Override
    public int addToDisplayAsUser(
        IWindow client,
        LayoutParams attributes,
        int visibility,
        int display,
        int user,
        int visibleTypes,
        InputChannel channel,
        InsetsState insets,
        InsetsSourceControl.Array controls,
        Rect attachedFrame,
        float[] scale) {
      return SystemServer.query(
          () -> {
            Windows.Window window = windows.add(client, attributes, visibleTypes);
            if (window == null) {
              return WindowManagerGlobal.ADD_BAD_APP_TOKEN;
            }
            windows.place(window);
            insets.set(windows.insets(), true);
            attachedFrame.set(
                window.parent == null ? new Rect(0, 0, -1, -1) : window.frames.attachedFrame);
            scale[0] = 1;
            return WindowManagerGlobal.ADD_FLAG_APP_VISIBLE
                | WindowManagerGlobal.ADD_FLAG_IN_TOUCH_MODE;
          });
    }

    @Override
    public int relayout(
        IWindow client,
        LayoutParams attributes,
        int width,
        int height,
        int visibility,
        int flags,
        int sequence,
        int lastSync,
        WindowRelayoutResult result) {
      edit(
          client,
          window -> {
            if (attributes != null) {
              window.attributes.copyFrom(attributes);
            }
            window.width = width;
            window.height = height;
            window.shown = visibility == View.VISIBLE;
            windows.place(window);
            result.frames.setTo(window.frames);
            result.mergedConfiguration.setTo(windows.configurationOf(window));
            result.insetsState.set(windows.insets(), true);
          });
      return 0;
    }

    @Override
    public int relayoutLegacy(
        IWindow client,
        LayoutParams attributes,
        int width,
        int height,
        int visibility,
        int flags,
        int sequence,
        int lastSync,
        ClientWindowFrames frames,
        MergedConfiguration config,
        SurfaceControl surface,
        InsetsState insets,
        InsetsSourceControl.Array controls,
        Bundle extras) {
      return relayout(
          client,
          attributes,
          width,
          height,
          visibility,
          flags,
          sequence,
          lastSync,
          new WindowRelayoutResult(frames, config, surface, insets, controls));
    }

    @Override
    public void relayoutAsync(
        IWindow client,
        LayoutParams attributes,
        int width,
        int height,
        int visibility,
        int flags,
        int sequence,
        int lastSync) {
      relayout(
          client,
          attributes,
          width,
          height,
          visibility,
          flags,
          sequence,
          lastSync,
          new WindowRelayoutResult());
    }

    @Override
    public void updateRequestedVisibleTypes(IWindow client, int types) {
      edit(client, window -> window.visibleTypes = types);
    }

    @Override
    public void remove(IBinder client) {
      SystemServer.change(
          () -> {
            windows.remove(client);
            windows.refresh();
          });
    }

    private void edit(IWindow client, Consumer<Windows.Window> edit) {
      SystemServer.change(
          () -> {
            Windows.Window window = system.windows.find(client.asBinder());
            if (window != null) {
              edit.accept(window);
              windows.refresh();
            }
          });
    }
  }
}

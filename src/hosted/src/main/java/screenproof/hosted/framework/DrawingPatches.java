package screenproof.hosted.framework;

import android.animation.Animator;
import android.animation.AnimatorSet;
import android.animation.ValueAnimator;
import android.content.Context;
import android.graphics.Picture;
import android.graphics.Rect;
import android.graphics.RenderNode;
import android.graphics.animation.RenderNodeAnimator;
import android.graphics.drawable.AnimatedVectorDrawable;
import android.graphics.drawable.Drawable;
import android.graphics.drawable.RippleDrawable;
import android.os.Handler;
import android.os.Looper;
import android.os.SharedMemory;
import android.view.View;
import android.view.ViewRootImpl;
import android.view.ViewTreeObserver;
import android.view.animation.AnimationUtils;
import android.window.SurfaceSyncGroup;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import screenproof.hosted.runtime.Reflect;

/**
 * Drawing without a compositor. Each frame records its display lists, because scrolling, view
 * animations and Compose's layout all advance while drawing. Pixels are made only for a screenshot.
 */
public final class DrawingPatches {
  private DrawingPatches() {}

  @Patch("android.view.ViewRootImpl")
  public static final class Root {
    private Root() {}

    public static boolean draw(
        ViewRootImpl root, boolean fullRedraw, SurfaceSyncGroup group, boolean syncBuffer) {
      View view = root.getView();
      Object attachInfo = Reflect.get(root, "mAttachInfo");
      // A window pans at once to a field that the keyboard would cover.
      Reflect.call(root, "scrollToRectOrFocus", null, true);
      Reflect.set(root, "mCurScrollY", Reflect.get(root, "mScrollY"));
      ViewTreeObserver observer = view.getViewTreeObserver();
      if (Reflect.<Boolean>get(attachInfo, "mViewScrollChanged")) {
        Reflect.set(attachInfo, "mViewScrollChanged", false);
        Reflect.call(observer, "dispatchOnScrollChanged");
      }
      observer.dispatchOnDraw();
      Reflect.set(attachInfo, "mDrawingTime", AnimationUtils.currentAnimationTimeMillis());
      Reflect.<Rect>get(root, "mDirty").setEmpty();
      Reflect.set(root, "mIsAnimating", false);
      if (view.isHardwareAccelerated()) {
        view.updateDisplayListIfDirty();
      } else {
        Picture picture = new Picture();
        view.draw(picture.beginRecording(view.getWidth(), view.getHeight()));
        picture.endRecording();
      }
      return false;
    }

    public static void playSoundEffect(ViewRootImpl root, int effect) {}
  }

  /** Remembers which resource each drawable came from, since an icon's name says what it is. */
  @Patch("android.content.res.ResourcesImpl")
  public static final class Drawables {
    private static final Map<Drawable, Integer> IDS =
        Collections.synchronizedMap(new WeakHashMap<>());

    private Drawables() {}

    @Patch.After
    public static Drawable loadDrawable(
        Drawable loaded,
        Object self,
        Object resources,
        Object value,
        int id,
        int density,
        Object theme) {
      if (loaded != null && id != 0) {
        IDS.put(loaded, id);
      }
      return loaded;
    }
  }

  /** The resource that a drawable was loaded from, or 0. */
  public static int idOf(Drawable drawable) {
    return Drawables.IDS.getOrDefault(drawable, 0);
  }

  /** It asks the compositor about wide colour and HDR. */
  @Patch("android.graphics.HardwareRenderer$ProcessInitializer")
  public static final class Renderer {
    private Renderer() {}

    public static void initUsingContext(Object initializer) {}

    /** It would keep the first process alive. */
    public static void setContext(Object initializer, Context context) {}
  }

  /** The system's fonts are loaded once, at boot. */
  @Patch("android.graphics.Typeface")
  public static final class Fonts {
    private Fonts() {}

    public static void setSystemFontMap(SharedMemory fonts) {}
  }

  /**
   * Ripples and circular reveals run on the render thread, which never sees a frame here. They keep
   * their timing and their callbacks, and draw nothing.
   */
  @Patch("android.graphics.animation.RenderNodeAnimator")
  public static final class RenderThreadAnimator {
    private RenderThreadAnimator() {}

    public static void moveToRunningState(RenderNodeAnimator animator) {
      final int running = 2;
      Reflect.set(animator, "mState", running);
      Reflect.call(animator, "notifyStartListeners");
      new Handler(Looper.myLooper())
          .postDelayed(
              animator::end, (long) (animator.getDuration() * ValueAnimator.getDurationScale()));
    }

    /**
     * A native animator that never ran calls this when it is freed, which would be a second end.
     */
    public static void callOnFinished(RenderNodeAnimator animator) {}

    public static void end(RenderNodeAnimator animator) {
      if (animator.isRunning()) {
        Reflect.call(animator, "onFinished");
      }
    }

    public static void cancel(RenderNodeAnimator animator) {
      if (animator.isRunning()) {
        List<Animator.AnimatorListener> listeners = animator.getListeners();
        for (Animator.AnimatorListener listener :
            listeners == null ? List.<Animator.AnimatorListener>of() : List.copyOf(listeners)) {
          listener.onAnimationCancel(animator);
        }
        Reflect.call(animator, "onFinished");
      }
    }
  }

  /** A checkbox's tick and the like move on the main thread, as in a window without a GPU. */
  @Patch("android.graphics.drawable.AnimatedVectorDrawable")
  public static final class VectorAnimation {
    private VectorAnimation() {}

    public static void ensureAnimatorSet(AnimatedVectorDrawable drawable) {
      if (Reflect.get(drawable, "mAnimatorSetFromXml") != null) {
        return;
      }
      drawable.forceAnimationOnUI();
      AnimatorSet animators = new AnimatorSet();
      Reflect.set(drawable, "mAnimatorSetFromXml", animators);
      Object resources = Reflect.get(drawable, "mRes");
      Reflect.call(
          Reflect.get(drawable, "mAnimatedVectorState"),
          "prepareLocalAnimators",
          animators,
          resources);
      Reflect.call(Reflect.get(drawable, "mAnimatorSet"), "init", animators);
    }
  }

  @Patch("android.graphics.RenderNode")
  public static final class Node {
    private Node() {}

    public static void addAnimator(RenderNode node, RenderNodeAnimator animator) {}
  }

  /** A patterned ripple animates for as long as it is shown; a solid one ends. */
  @Patch("android.graphics.drawable.RippleDrawable")
  public static final class Ripple {
    private Ripple() {}

    public static void startPatternedAnimation(RippleDrawable ripple) {}
  }

  /** It floats over a dragged text cursor, on a surface of its own. */
  @Patch("android.widget.Magnifier")
  public static final class Loupe {
    private Loupe() {}

    public static void show(Object magnifier, float sourceX, float sourceY, float x, float y) {}
  }
}

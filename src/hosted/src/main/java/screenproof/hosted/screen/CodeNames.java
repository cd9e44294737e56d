package screenproof.hosted.screen;

import android.content.res.Resources;
import android.graphics.drawable.Drawable;
import android.view.View;
import android.view.ViewGroup;
import android.widget.ImageView;
import android.widget.TextView;
import java.util.ArrayList;
import java.util.List;
import screenproof.hosted.dex.AppClassLoader;
import screenproof.hosted.framework.DrawingPatches;
import screenproof.hosted.runtime.Reflect;

/**
 * What the APK calls a control that has no label: the name of its icon, and of the code behind it.
 */
final class CodeNames {
  private CodeNames() {}

  static String of(View control) {
    List<String> names = new ArrayList<>();
    addIcons(control, names);
    if (control.getTooltipText() != null) {
      names.add(control.getTooltipText().toString());
    }
    Object listeners = Reflect.get(control, "mListenerInfo");
    Object listener = listeners == null ? null : Reflect.get(listeners, "mOnClickListener");
    if (listener != null
        && listener.getClass().getName().endsWith("View$DeclaredOnClickListener")) {
      names.add(Reflect.get(listener, "mMethodName"));
    } else if (listener != null
        && listener.getClass().getClassLoader() instanceof AppClassLoader loader) {
      names.addAll(
          loader.code().namesUsedBy(listener.getClass().getName().replace('.', '/'), "onClick"));
    }
    return String.join(" ", names);
  }

  private static void addIcons(View view, List<String> names) {
    if (view instanceof ImageView image) {
      addName(view, image.getDrawable(), names);
    } else if (view instanceof TextView label) {
      for (Drawable drawable : label.getCompoundDrawables()) {
        addName(view, drawable, names);
      }
    } else if (view instanceof ViewGroup group && group.getChildCount() == 1) {
      addIcons(group.getChildAt(0), names);
    }
  }

  private static void addName(View view, Drawable drawable, List<String> names) {
    int id = drawable == null ? 0 : DrawingPatches.idOf(drawable);
    try {
      if (id != 0) {
        names.add(view.getResources().getResourceEntryName(id));
      }
    } catch (Resources.NotFoundException e) {
      // It came from another package, and so says nothing about this app.
    }
  }
}

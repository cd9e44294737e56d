import android.graphics.Rect;
import android.graphics.drawable.ColorDrawable;
import android.graphics.drawable.Drawable;
import android.graphics.drawable.GradientDrawable;
import android.text.Layout;
import android.view.View;
import android.view.ViewGroup;
import android.widget.EditText;
import android.widget.ImageView;
import android.widget.Switch;
import android.widget.TextView;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Damages one View of a running app, until {@link #undo}. Each kind returns it, or null. */
final class Injection {
  private static Runnable undo = () -> {};

  private Injection() {}

  static void undo() {
    undo.run();
    undo = () -> {};
  }

  static View nullText(View root, Random dice) {
    TextView label = pick(labels(root), dice);
    if (label != null) {
      CharSequence text = label.getText();
      String word = text.toString().strip().split("\\s")[0];
      label.setText(
          pick(List.of("null", word + ": null", word + "null", "null " + word, "(null)"), dice));
      undo = () -> label.setText(text);
    }
    return label;
  }

  /** Leaves nothing, a flat fill, or in a large view the platform's sign for a broken image. */
  static View missingImage(View root, Random dice) {
    List<ImageView> images = shown(root, ImageView.class);
    images.removeIf(
        image -> image.getDrawable() == null || image.getDrawable().getIntrinsicWidth() <= 0);
    ImageView image = pick(images, dice);
    if (image != null) {
      Drawable picture = image.getDrawable();
      ImageView.ScaleType scale = image.getScaleType();
      GradientDrawable fill = new GradientDrawable();
      fill.setSize(picture.getIntrinsicWidth(), picture.getIntrinsicHeight());
      fill.setColor(pick(List.of(0, 0, 0xffcccccc, 0xff101010), dice));
      float density = image.getResources().getDisplayMetrics().density;
      boolean large = Math.min(image.getWidth(), image.getHeight()) > 96 * density;
      int[] least = {image.getMinimumWidth(), image.getMinimumHeight()};
      if (large && dice.nextBoolean()) {
        image.setMinimumWidth(image.getWidth());
        image.setMinimumHeight(image.getHeight());
        image.setScaleType(ImageView.ScaleType.CENTER);
        image.setImageResource(android.R.drawable.ic_menu_report_image);
      } else {
        image.setImageDrawable(fill);
      }
      undo =
          () -> {
            image.setMinimumWidth(least[0]);
            image.setMinimumHeight(least[1]);
            image.setScaleType(scale);
            image.setImageDrawable(picture);
          };
    }
    return image;
  }

  /** Gives a label less room than its text needs: in height, in width or in lines. */
  static View squeeze(View root, Random dice) {
    TextView label = pick(labels(root), dice);
    if (label == null) {
      return null;
    }
    ViewGroup.LayoutParams room = label.getLayoutParams();
    int[] size = {room.width, room.height};
    Layout layout = label.getLayout();
    float kept = 0.4f + 0.45f * dice.nextFloat();
    if (dice.nextBoolean()) {
      room.height =
          label.getCompoundPaddingTop()
              + label.getCompoundPaddingBottom()
              + (int) (layout.getHeight() * (kept - 0.1f));
    } else {
      room.width =
          label.getCompoundPaddingLeft()
              + label.getCompoundPaddingRight()
              + (int) (layout.getLineWidth(0) * kept);
      room.height = label.getHeight();
    }
    label.setLayoutParams(room);
    undo =
        () -> {
          room.width = size[0];
          room.height = size[1];
          label.setLayoutParams(room);
        };
    return label;
  }

  /**
   * Moves a View onto a label, as a layout that runs out of room does. A cover is an image, or
   * another label with a background.
   */
  static View displace(View root, Random dice, boolean asCover) {
    List<TextView> labels = labels(root);
    for (int tries = 0; tries < 20 && !labels.isEmpty(); tries++) {
      TextView under = pick(labels, dice);
      List<View> movable =
          new ArrayList<>(asCover && tries < 3 ? shown(root, ImageView.class) : labels);
      Rect target = lineOf(under);
      movable.removeIf(
          view -> view == under || !boundsOf((View) view.getParent()).contains(target));
      View moved = pick(movable, dice);
      if (moved != null) {
        move(moved, target, dice, asCover && moved instanceof TextView);
        return moved;
      }
    }
    return null;
  }

  private static void move(View view, Rect target, Random dice, boolean filled) {
    Rect from = view instanceof TextView label && !filled ? lineOf(label) : boundsOf(view);
    float[] before = {view.getTranslationX(), view.getTranslationY(), view.getTranslationZ()};
    Drawable background = view.getBackground();
    float x =
        target.width()
            * (filled ? 0.3f + 0.5f * dice.nextFloat() : 0.7f * dice.nextFloat() - 0.14f);
    float y = target.height() * (dice.nextFloat() - 0.5f) * 0.8f;
    view.setTranslationX(before[0] + target.left - from.left + x);
    view.setTranslationY(before[1] + target.centerY() - from.centerY() + y);
    if (filled) {
      view.setBackground(
          new ColorDrawable(pick(List.of(0xff3f51b5, 0xffffb300, 0xff9e9e9e), dice)));
      view.setTranslationZ(1);
    }
    undo =
        () -> {
          view.setTranslationX(before[0]);
          view.setTranslationY(before[1]);
          view.setTranslationZ(before[2]);
          view.setBackground(background);
        };
  }

  static Rect boundsOf(View view) {
    Rect bounds = new Rect();
    return view.getGlobalVisibleRect(bounds) ? bounds : new Rect();
  }

  private static Rect lineOf(TextView label) {
    Rect line = new Rect();
    label.getLineBounds(0, line);
    line.right = line.left + (int) label.getLayout().getLineRight(0);
    line.left += (int) label.getLayout().getLineLeft(0);
    int[] at = new int[2];
    label.getLocationInWindow(at);
    line.offset(at[0] - label.getScrollX(), at[1]);
    return line;
  }

  private static List<TextView> labels(View root) {
    List<TextView> labels = shown(root, TextView.class);
    labels.removeIf(
        label ->
            label instanceof EditText
                || label instanceof Switch
                || label.getLayout() == null
                || label.getText().toString().isBlank());
    return labels;
  }

  /** Those that are opaque and wholly in view. */
  private static <T extends View> List<T> shown(View view, Class<T> kind) {
    List<T> found = new ArrayList<>();
    if (view.getVisibility() != View.VISIBLE || view.getAlpha() < 1) {
      return found;
    }
    Rect bounds = boundsOf(view);
    if (kind.isInstance(view)
        && !bounds.isEmpty()
        && bounds.width() == view.getWidth()
        && bounds.height() == view.getHeight()) {
      found.add(kind.cast(view));
    }
    for (int i = 0; view instanceof ViewGroup group && i < group.getChildCount(); i++) {
      found.addAll(shown(group.getChildAt(i), kind));
    }
    return found;
  }

  private static <T> T pick(List<T> choices, Random dice) {
    return choices.isEmpty() ? null : choices.get(dice.nextInt(choices.size()));
  }
}

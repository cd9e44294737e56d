package screenproof.hosted.screen;

import android.graphics.Bitmap;
import android.graphics.Color;
import android.graphics.Paint;
import android.graphics.Rect;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a window really draws as text. It is drawn twice, without its text and with all text in one
 * colour. Where the two agree at a glyph, something is painted over it.
 */
final class DrawnText {
  /** Few apps paint anything in it. */
  private static final int PROBE = Color.MAGENTA;

  /** A pixel at a glyph's soft edge, or on a background like the probe, tells nothing. */
  private static final int SOLID_ALPHA = 200;

  private static final int LEAST_DISTANCE_TO_PROBE = 60;

  /** With less than this percentage of a glyph coming through, it is covered. */
  private static final int COVERED_PERCENT = 10;

  private static final int MOST_RUNS_OF_LABEL = 100;
  private static final Pattern NO_LETTER = Pattern.compile("[^\\p{L}\\p{N}]");

  /** A run with what was measured. `behind` is 0 where its colours tell nothing. */
  private record Seen(
      String letters,
      boolean hasEllipsis,
      Rect box,
      Rect clip,
      Rect shown,
      int ink,
      int covered,
      Rect coveredAt,
      int strength,
      int color,
      int behind) {
    double contrast() {
      return behind == 0 ? Double.MAX_VALUE : DrawnText.contrast(color, behind);
    }
  }

  private final List<Seen> unclaimed = new ArrayList<>();

  DrawnText(View root) {
    if (root.getWidth() == 0 || root.getHeight() == 0) {
      return;
    }
    Bitmap bare = Bitmap.createBitmap(root.getWidth(), root.getHeight(), Bitmap.Config.ARGB_8888);
    Bitmap probed = Bitmap.createBitmap(root.getWidth(), root.getHeight(), Bitmap.Config.ARGB_8888);
    try {
      TextCanvas canvas = new TextCanvas(bare, Color.TRANSPARENT);
      root.draw(canvas);
      root.draw(new TextCanvas(probed, PROBE));
      for (TextCanvas.Run run : canvas.runs) {
        if (run.paint().getAlpha() > 0 && !run.text().isBlank()) {
          unclaimed.add(measure(run, bare, probed, root.getLocationOnScreen()));
        }
      }
    } catch (RuntimeException e) {
      // Some views draw only on a GPU's canvas. The rules then go by the pixels.
      unclaimed.clear();
    } finally {
      bare.recycle();
      probed.recycle();
    }
  }

  /** Writes how a widget's text was drawn, and its layout unless that is known already. */
  void write(XmlOut xml, AccessibilityNodeInfo node, boolean withLayout) {
    String text = node.getText() == null ? "" : node.getText().toString();
    List<Seen> runs = claim(lettersOf(text), node);
    int ink = runs.stream().mapToInt(Seen::ink).sum();
    if (ink == 0 || runs.size() > MOST_RUNS_OF_LABEL) {
      return;
    }
    Rect frame = new Rect();
    Rect coveredAt = new Rect();
    for (Seen run : runs) {
      frame.union(run.box);
      coveredAt.union(run.coveredAt);
    }
    xml.attribute(
            "text-runs",
            runs.stream().map(run -> run.shown.toShortString()).collect(Collectors.joining(" ")))
        .attribute("text-covered", 100 * runs.stream().mapToInt(Seen::covered).sum() / ink)
        .attribute("text-covered-at", coveredAt)
        .attribute("text-strength", runs.stream().mapToInt(Seen::strength).max().orElseThrow());
    runs.stream()
        .filter(run -> run.behind != 0 && !run.letters.isEmpty())
        .min(Comparator.comparingDouble(Seen::contrast))
        .ifPresent(
            run ->
                xml.attribute("text-color", run.color & 0xffffff)
                    .attribute("text-behind", run.behind & 0xffffff));
    int drawn = runs.stream().mapToInt(run -> run.letters.length()).sum();
    // A calendar's day is called by its whole date, and draws its number.
    if (withLayout && !node.isEditable() && lettersOf(text).startsWith(runs.get(0).letters)) {
      boolean ellipsized = runs.stream().anyMatch(Seen::hasEllipsis) && !text.contains("…");
      xml.attribute("text-frame", frame)
          .attribute("text-clip", runs.get(0).clip)
          .attribute("clip-is-of-canvas", true)
          .attribute("ellipsized", ellipsized)
          .attribute(
              "hidden-chars", ellipsized ? 0 : Math.max(0, lettersOf(text).length() - drawn));
    }
  }

  /** The runs that lie in a widget and spell a part of its text. Each has one owner. */
  private List<Seen> claim(String letters, AccessibilityNodeInfo node) {
    Rect bounds = new Rect();
    node.getBoundsInScreen(bounds);
    List<Seen> runs = new ArrayList<>();
    int left = letters.length();
    for (Seen run : unclaimed) {
      Rect inside = new Rect(run.shown);
      if (!letters.isEmpty()
          && run.letters.length() <= left
          && inside.intersect(bounds)
          && 2 * area(inside) > area(run.shown)
          && letters.contains(run.letters)
          && (!run.letters.isEmpty() || (run.hasEllipsis && left > 0))) {
        runs.add(run);
        left -= run.letters.length();
      }
    }
    runs.forEach(unclaimed::remove);
    return runs;
  }

  private static Seen measure(TextCanvas.Run run, Bitmap bare, Bitmap probed, int[] origin) {
    Rect box = run.box();
    Rect clip = new Rect(run.clip());
    Rect shown = new Rect(box);
    if (!shown.intersect(clip) || !shown.intersect(0, 0, bare.getWidth(), bare.getHeight())) {
      shown.setEmpty();
    }
    Rect coveredAt = new Rect();
    int covered = 0;
    int strengths = 0;
    List<Integer> backgrounds = new ArrayList<>();
    int[] mask = shown.isEmpty() ? new int[0] : run.mask(shown);
    int[] without = shown.isEmpty() ? mask : TextCanvas.pixels(bare, shown);
    int[] with = shown.isEmpty() ? mask : TextCanvas.pixels(probed, shown);
    for (int i = 0; i < mask.length; i++) {
      int whole = TextCanvas.distance(PROBE, without[i]);
      // An emoji has colours of its own.
      if (Color.alpha(mask[i]) < SOLID_ALPHA
          || (mask[i] & 0xffffff) != 0
          || whole < LEAST_DISTANCE_TO_PROBE) {
        continue;
      }
      int strength = 100 * TextCanvas.distance(with[i], without[i]) / whole;
      if (strength < COVERED_PERCENT) {
        covered++;
        int x = shown.left + i % shown.width();
        int y = shown.top + i / shown.width();
        coveredAt.union(x, y, x + 1, y + 1);
      } else {
        strengths += strength;
        backgrounds.add(without[i]);
      }
    }
    int behind = behind(run.paint(), backgrounds);
    for (Rect rect : List.of(box, clip, shown, coveredAt)) {
      rect.offset(origin[0], origin[1]);
    }
    return new Seen(
        lettersOf(run.text()),
        run.text().contains("…"),
        box,
        clip,
        shown,
        covered + backgrounds.size(),
        covered,
        coveredAt,
        strengths / Math.max(1, backgrounds.size()),
        over(run.paint().getColor(), behind),
        behind);
  }

  /** The background that three quarters of the glyphs stand out from no better. */
  private static int behind(Paint paint, List<Integer> backgrounds) {
    final int samples = 64;
    if (backgrounds.isEmpty()
        || paint.getShader() != null
        || paint.getColorFilter() != null
        || paint.getShadowLayerRadius() > 0) {
      return 0;
    }
    List<Integer> sample = new ArrayList<>();
    for (int i = 0; i < samples; i++) {
      sample.add(backgrounds.get((int) ((long) i * backgrounds.size() / samples)));
    }
    sample.sort(Comparator.comparingDouble(one -> contrast(over(paint.getColor(), one), one)));
    int behind = sample.get(samples * 3 / 4);
    return Color.alpha(behind) == 0xff ? behind : 0;
  }

  private static int over(int color, int behind) {
    int alpha = Color.alpha(color);
    int mixed = Color.BLACK;
    for (int shift = 0; shift < 3 * Byte.SIZE; shift += Byte.SIZE) {
      mixed |=
          ((color >> shift & 0xff) * alpha + (behind >> shift & 0xff) * (0xff - alpha)) / 0xff
              << shift;
    }
    return mixed;
  }

  /** WCAG's ratio. */
  private static double contrast(int a, int b) {
    double ratio = (Color.luminance(a) + 0.05) / (Color.luminance(b) + 0.05);
    return Math.max(ratio, 1 / ratio);
  }

  /** A theme may draw capitals, and a line may end in a hyphen. */
  private static String lettersOf(String text) {
    return NO_LETTER
        .matcher(Normalizer.normalize(text.toUpperCase(Locale.ROOT), Normalizer.Form.NFD))
        .replaceAll("");
  }

  private static long area(Rect rect) {
    return (long) rect.width() * rect.height();
  }
}

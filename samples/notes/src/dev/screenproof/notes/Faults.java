package dev.screenproof.notes;

import android.app.Activity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;

/**
 * The bugs that this app can be told to have: by the launch extra "faults", or else by the asset of
 * that name. samples/README.md lists them.
 */
final class Faults {
  private static List<String> active;

  private Faults() {}

  static void load(Activity activity) {
    if (active != null) {
      return;
    }
    String names = activity.getIntent().getStringExtra("faults");
    if (names == null) {
      try (Scanner asset = new Scanner(activity.getAssets().open("faults"))) {
        names = asset.hasNext() ? asset.next() : "";
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    active = Arrays.asList(names.split(","));
  }

  static boolean has(String name) {
    return active.contains(name);
  }
}

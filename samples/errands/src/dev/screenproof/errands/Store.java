package dev.screenproof.errands;

import android.app.Activity;
import android.content.Context;
import android.text.TextUtils;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** The errands, a line each, and the faults that the launch extra or the APK switches on. */
final class Store {
  private static final String FILE = "errands.txt";

  final List<String> errands = new ArrayList<>();
  private final Context context;
  private final List<String> faults = new ArrayList<>();

  Store(Activity activity) {
    context = activity;
    try {
      faults.addAll(linesOf(activity.getAssets().open("faults")));
      faults.add(activity.getIntent().getStringExtra("faults"));
      if (activity.getFileStreamPath(name()).exists()) {
        errands.addAll(linesOf(activity.openFileInput(name())));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean has(String fault) {
    return faults.contains(fault);
  }

  void save() {
    try {
      write(context.openFileOutput(name(), Context.MODE_PRIVATE), errands);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void write(OutputStream stream, List<String> lines) throws IOException {
    try (OutputStream out = stream) {
      out.write(TextUtils.join("\n", lines).getBytes(StandardCharsets.UTF_8));
    }
  }

  static List<String> linesOf(InputStream in) {
    List<String> lines = new ArrayList<>();
    try (Scanner scanner = new Scanner(in, "UTF-8")) {
      while (scanner.hasNextLine()) {
        lines.add(scanner.nextLine());
      }
    }
    return lines;
  }

  private String name() {
    return has("renamed_file") ? "errands-2.txt" : FILE;
  }
}

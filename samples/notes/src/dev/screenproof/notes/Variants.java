package dev.screenproof.notes;

import android.app.AlertDialog;
import android.content.DialogInterface;
import android.content.Intent;
import android.os.SystemClock;
import android.view.View;
import android.widget.ArrayAdapter;
import android.widget.EditText;
import android.widget.ListView;
import java.util.UUID;

/** What other apps have around their lists, switched on like the faults. */
final class Variants {
  private Variants() {}

  /** Asks what is asked at the first launch. */
  static void greet(ListActivity page) {
    if (page.getPreferences(0).getBoolean("greeted", false)) {
      return;
    }
    page.getPreferences(0).edit().putBoolean("greeted", true).apply();
    if (Faults.has("permission")) {
      page.requestPermissions(new String[] {"android.permission.POST_NOTIFICATIONS"}, 1);
    }
    if (Faults.has("tour")) {
      new AlertDialog.Builder(page)
          .setMessage("Your notes live here.")
          .setPositiveButton("Got it", null)
          .show();
    }
  }

  static void decorate(final ListActivity page) {
    if (Faults.has("reworded")) {
      page.findViewById(R.id.add).setContentDescription("Jot something down");
    }
    if (Faults.has("two_lists")) {
      ListView shared = page.findViewById(R.id.shared);
      String[] titles = {"Draft " + UUID.randomUUID().toString().substring(0, 4)};
      shared.setAdapter(new ArrayAdapter<>(page, R.layout.row, R.id.row_title, titles));
      shared.setVisibility(View.VISIBLE);
    }
    if (Faults.has("ticking")) {
      new Runnable() {
        @Override
        public void run() {
          page.getActionBar().setSubtitle("Open for " + SystemClock.uptimeMillis() + " ms");
          page.getWindow().getDecorView().postDelayed(this, 100);
        }
      }.run();
    }
  }

  static void chooseKind(final ListActivity page) {
    new AlertDialog.Builder(page)
        .setItems(
            new String[] {"New note", "New folder"},
            new DialogInterface.OnClickListener() {
              @Override
              public void onClick(DialogInterface dialog, int which) {
                if (which == 0) {
                  page.startActivity(new Intent(page, EditorActivity.class));
                } else {
                  askForFolder(page);
                }
              }
            })
        .show();
  }

  private static void askForFolder(final ListActivity page) {
    final EditText name = new EditText(page);
    name.setHint("Name");
    new AlertDialog.Builder(page)
        .setView(name)
        .setPositiveButton(
            "OK",
            new DialogInterface.OnClickListener() {
              @Override
              public void onClick(DialogInterface dialog, int which) {
                for (int i = 0; i < (Faults.has("double_folder") ? 2 : 1); i++) {
                  Store.of(page).save(Store.NEW, name.getText().toString(), "Folder");
                }
                page.run();
              }
            })
        .show();
  }
}

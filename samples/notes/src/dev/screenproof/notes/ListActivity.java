package dev.screenproof.notes;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.DialogInterface;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.os.Bundle;
import android.view.Menu;
import android.view.MenuItem;
import android.view.View;
import android.view.ViewGroup;
import android.widget.AdapterView;
import android.widget.ArrayAdapter;
import android.widget.ListView;
import android.widget.SearchView;
import android.widget.TextView;
import java.util.Locale;

/** The list of notes. A tap opens one, and a long press deletes it. */
public final class ListActivity extends Activity
    implements AdapterView.OnItemClickListener,
        AdapterView.OnItemLongClickListener,
        SearchView.OnQueryTextListener,
        Runnable {
  private static final long SLOW_DELETE_MILLIS = 2000;

  private ArrayAdapter<Store.Note> rows;
  private String query = "";
  private boolean frozen;
  private int deletions;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Faults.load(this);
    setContentView(R.layout.list);
    rows =
        new ArrayAdapter<Store.Note>(this, R.layout.row, R.id.row_title) {
          @Override
          public View getView(int position, View recycled, ViewGroup parent) {
            View row = super.getView(position, recycled, parent);
            Store.Note note = getItem(position);
            row.<TextView>findViewById(R.id.row_title)
                .setText(
                    Faults.has("short_rows")
                        ? note.title.substring(0, Math.min(11, note.title.length()))
                        : note.title);
            row.<TextView>findViewById(R.id.row_body).setText(note.body);
            row.findViewById(R.id.row_body)
                .setVisibility(note.body.isEmpty() ? View.GONE : View.VISIBLE);
            return row;
          }
        };
    ListView list = findViewById(R.id.notes);
    list.setAdapter(rows);
    list.setEmptyView(findViewById(R.id.empty));
    list.setOnItemClickListener(this);
    list.setOnItemLongClickListener(this);
    Account.server = getIntent().getStringExtra("backend");
    if (state == null) {
      Variants.greet(this);
    }
    Variants.decorate(this);
    frozen = state != null && Faults.has("lost_rows");
    if (frozen) {
      list.setEmptyView(null);
      list.setVisibility(View.VISIBLE);
    }
    if (Faults.has("portrait_only")) {
      setRequestedOrientation(ActivityInfo.SCREEN_ORIENTATION_PORTRAIT);
    }
  }

  @Override
  protected void onResume() {
    super.onResume();
    Account.listener = this;
    if (Account.server != null && Account.token(this) == null) {
      startActivity(new Intent(this, SignInActivity.class));
    } else if (Account.server != null && Store.of(this).all().isEmpty()) {
      Account.send(this, "/list");
    }
    run();
  }

  @Override
  public void onRequestPermissionsResult(int request, String[] permissions, int[] results) {
    frozen = Faults.has("stale_when_granted");
  }

  /** Shows what has changed. */
  @Override
  public void run() {
    findViewById(R.id.progress)
        .setVisibility(Account.pending > 0 && !Faults.has("no_spinner") ? View.VISIBLE : View.GONE);
    if (!frozen && (query.isEmpty() || !Faults.has("stale_results"))) {
      show();
    }
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    SearchView search = new SearchView(getActionBar().getThemedContext());
    search.setQueryHint("Search notes");
    search.setOnQueryTextListener(this);
    menu.add("Search")
        .setActionView(search)
        .setShowAsAction(
            MenuItem.SHOW_AS_ACTION_ALWAYS | MenuItem.SHOW_AS_ACTION_COLLAPSE_ACTION_VIEW);
    menu.add("Settings")
        .setIntent(new Intent(this, SettingsActivity.class))
        .setShowAsAction(MenuItem.SHOW_AS_ACTION_ALWAYS);
    return true;
  }

  /** Called by the layout. */
  public void onAdd(View button) {
    if (Faults.has("folders")) {
      Variants.chooseKind(this);
    } else {
      startActivity(new Intent(this, EditorActivity.class));
    }
  }

  @Override
  public void onItemClick(AdapterView<?> list, View row, int position, long rowId) {
    long id = rows.getItem(position).id;
    startActivity(
        new Intent(this, EditorActivity.class)
            .putExtra("id", Faults.has("wrong_read") ? id - 1 : id));
  }

  @Override
  public boolean onItemLongClick(AdapterView<?> list, View row, int position, long rowId) {
    final Store.Note note = rows.getItem(position);
    if (Faults.has("hidden_delete")) {
      new AlertDialog.Builder(this).setMessage(note.title.length() + " characters").show();
      return true;
    }
    new AlertDialog.Builder(this)
        .setMessage("Delete “" + note.title + "”?")
        .setNegativeButton("Cancel", null)
        .setPositiveButton(
            "Delete",
            new DialogInterface.OnClickListener() {
              @Override
              public void onClick(DialogInterface dialog, int which) {
                delete(note);
              }
            })
        .show();
    return true;
  }

  @Override
  public boolean onQueryTextChange(String text) {
    boolean stuck = Faults.has("sticky_search") && query.length() > 3;
    if (!stuck && !Faults.has("stale_search")) {
      query = text.toLowerCase(Locale.ROOT);
    }
    show();
    return true;
  }

  @Override
  public boolean onQueryTextSubmit(String text) {
    return true;
  }

  private void delete(Store.Note note) {
    Store.of(this).delete(note.id);
    frozen |= ++deletions == 2 && Faults.has("second_delete");
    findViewById(R.id.notes).postDelayed(this, Faults.has("slow_delete") ? SLOW_DELETE_MILLIS : 0);
  }

  private void show() {
    rows.clear();
    for (Store.Note note : Store.of(this).all()) {
      if (note.title.toLowerCase(Locale.ROOT).contains(query)) {
        rows.add(note);
      }
    }
  }
}

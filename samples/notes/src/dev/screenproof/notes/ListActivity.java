package dev.screenproof.notes;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.DialogInterface;
import android.content.Intent;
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
        SearchView.OnQueryTextListener {
  private static final long SLOW_DELETE_MILLIS = 2000;

  private ArrayAdapter<Store.Note> rows;
  private String query = "";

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
            row.<TextView>findViewById(R.id.row_title).setText(note.title);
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
  }

  @Override
  protected void onResume() {
    super.onResume();
    show();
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
    startActivity(new Intent(this, EditorActivity.class));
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
    query = Faults.has("stale_search") ? "" : text.toLowerCase(Locale.ROOT);
    show();
    return true;
  }

  @Override
  public boolean onQueryTextSubmit(String text) {
    return true;
  }

  private void delete(Store.Note note) {
    Store.of(this).delete(note.id);
    findViewById(R.id.notes)
        .postDelayed(
            new Runnable() {
              @Override
              public void run() {
                show();
              }
            },
            Faults.has("slow_delete") ? SLOW_DELETE_MILLIS : 0);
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

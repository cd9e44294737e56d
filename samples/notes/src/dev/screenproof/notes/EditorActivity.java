package dev.screenproof.notes;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.DialogInterface;
import android.net.Uri;
import android.os.Bundle;
import android.view.Menu;
import android.view.MenuItem;
import android.widget.EditText;
import android.widget.Toast;

/** Edits one note. The link notes://new?title=Milk opens it with a title. */
public final class EditorActivity extends Activity implements DialogInterface.OnClickListener {
  private static final int DELETE = 1;

  private Store.Note note;
  private EditText title;
  private EditText body;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Faults.load(this);
    setContentView(R.layout.editor);
    getActionBar().setDisplayHomeAsUpEnabled(true);
    long id = getIntent().getLongExtra("id", Store.NEW);
    note = id == Store.NEW ? new Store.Note(id, "", "") : Store.of(this).find(id);
    Uri link = getIntent().getData();
    title = findViewById(R.id.title);
    body = findViewById(R.id.body);
    title.setText(link == null ? note.title : link.getQueryParameter("title"));
    body.setText(note.body);
    title.setSaveEnabled(!Faults.has("lost_draft"));
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    if (!Faults.has("save_on_back")) {
      menu.add("Save").setShowAsAction(MenuItem.SHOW_AS_ACTION_ALWAYS);
    }
    if (Faults.has("hidden_delete")) {
      menu.add(0, DELETE, 0, "Delete");
    }
    return true;
  }

  @Override
  public void onBackPressed() {
    boolean lost = Faults.has("lost_in_split") && isInMultiWindowMode();
    if (Faults.has("save_on_back") && title.length() > 0 && !lost) {
      save();
    } else {
      finish();
    }
  }

  @Override
  public boolean onOptionsItemSelected(MenuItem item) {
    if (item.getItemId() == android.R.id.home) {
      onBackPressed();
    } else if (item.getItemId() == DELETE) {
      Store.of(this).delete(note.id);
      finish();
    } else if (Faults.has("crash_on_save")) {
      throw new IllegalStateException("The note has no notebook");
    } else if (title.length() == 0 || Faults.has("refuse_save")) {
      Toast.makeText(
              this, title.length() == 0 ? "Title required" : "Storage is full", Toast.LENGTH_SHORT)
          .show();
    } else if (Faults.has("confirm_save")) {
      new AlertDialog.Builder(this)
          .setMessage("Keep this note?")
          .setNegativeButton("No", null)
          .setPositiveButton("Yes", this)
          .show();
    } else {
      save();
    }
    return true;
  }

  @Override
  public void onClick(DialogInterface question, int yes) {
    save();
  }

  private void save() {
    if (!Faults.has("ignore_save")) {
      Store.of(this).save(note.id, title.getText().toString(), body.getText().toString());
    }
    finish();
  }
}

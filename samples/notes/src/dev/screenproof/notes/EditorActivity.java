package dev.screenproof.notes;

import android.app.Activity;
import android.net.Uri;
import android.os.Bundle;
import android.view.Menu;
import android.view.MenuItem;
import android.widget.EditText;
import android.widget.Toast;

/** Edits one note. The link notes://new?title=Milk opens it with a title. */
public final class EditorActivity extends Activity {
  private Store.Note note;
  private EditText title;
  private EditText body;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Faults.load(this);
    setContentView(R.layout.editor);
    getActionBar().setDisplayHomeAsUpEnabled(true);
    note = Store.of(this).find(getIntent().getLongExtra("id", Store.NEW));
    Uri link = getIntent().getData();
    title = findViewById(R.id.title);
    body = findViewById(R.id.body);
    title.setText(link == null ? note.title : link.getQueryParameter("title"));
    body.setText(note.body);
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    menu.add("Save").setShowAsAction(MenuItem.SHOW_AS_ACTION_ALWAYS);
    return true;
  }

  @Override
  public boolean onOptionsItemSelected(MenuItem item) {
    if (item.getItemId() == android.R.id.home) {
      finish();
    } else if (Faults.has("crash_on_save")) {
      throw new IllegalStateException("The note has no notebook");
    } else if (title.length() == 0 || Faults.has("refuse_save")) {
      Toast.makeText(
              this, title.length() == 0 ? "Title required" : "Storage is full", Toast.LENGTH_SHORT)
          .show();
    } else {
      Store.of(this).save(note.id, title.getText().toString(), body.getText().toString());
      finish();
    }
    return true;
  }
}

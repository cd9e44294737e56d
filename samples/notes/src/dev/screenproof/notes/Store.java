package dev.screenproof.notes;

import android.content.ContentValues;
import android.content.Context;
import android.database.Cursor;
import android.database.sqlite.SQLiteDatabase;
import android.database.sqlite.SQLiteOpenHelper;
import java.util.ArrayList;
import java.util.List;

/** The notes, in SQLite, with a copy in memory for the list. */
final class Store extends SQLiteOpenHelper {
  static final long NEW = -1;

  static final class Note {
    long id = NEW;
    String title = "";
    String body = "";
  }

  private static Store instance;

  /** Newest first. A stale-list fault is a write that forgets to drop this. */
  private List<Note> cache;

  private Store(Context context) {
    super(context, "notes.db", null, 1);
  }

  static Store of(Context context) {
    if (instance == null) {
      instance = new Store(context.getApplicationContext());
    }
    return instance;
  }

  @Override
  public void onCreate(SQLiteDatabase database) {
    database.execSQL("CREATE TABLE notes (id INTEGER PRIMARY KEY, title TEXT, body TEXT)");
    for (int i = 1; Faults.has("long_list") && i <= 40; i++) {
      database.execSQL(
          "INSERT INTO notes (title, body) VALUES (?, '')", new Object[] {"Old note " + i});
    }
  }

  @Override
  public void onUpgrade(SQLiteDatabase database, int from, int to) {}

  List<Note> all() {
    if (cache == null) {
      cache = new ArrayList<>();
      String order = Faults.has("long_list") ? "id" : "id DESC";
      try (Cursor rows =
          getReadableDatabase().query("notes", null, null, null, null, null, order)) {
        while (rows.moveToNext()) {
          Note note = new Note();
          note.id = rows.getLong(0);
          note.title = rows.getString(1);
          note.body = rows.getString(2);
          cache.add(note);
        }
      }
    }
    return cache;
  }

  Note find(long id) {
    for (Note note : all()) {
      if (note.id == id) {
        return note;
      }
    }
    return new Note();
  }

  void save(long id, String title, String body) {
    ContentValues values = new ContentValues();
    values.put("title", title);
    values.put("body", body);
    if (id != NEW) {
      getWritableDatabase().update("notes", values, "id = " + id, null);
    } else {
      for (int i = 0; i < (Faults.has("double_create") ? 2 : 1); i++) {
        getWritableDatabase().insert("notes", null, values);
      }
    }
    changed(id == NEW ? "stale_create" : "stale_update");
  }

  void delete(long id) {
    getWritableDatabase()
        .delete("notes", "id = " + (Faults.has("wrong_delete") ? id - 1 : id), null);
    changed("stale_delete");
  }

  private void changed(String unlessFault) {
    if (!Faults.has(unlessFault)) {
      cache = null;
    }
  }
}

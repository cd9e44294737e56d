package dev.screenproof.notes;

import android.content.ContentValues;
import android.content.Context;
import android.database.Cursor;
import android.database.sqlite.SQLiteDatabase;
import android.database.sqlite.SQLiteOpenHelper;
import android.net.Uri;
import java.util.ArrayList;
import java.util.List;

/** The notes, in SQLite or in an {@link Account}, with a copy in memory for the list. */
final class Store extends SQLiteOpenHelper {
  static final long NEW = -1;

  static final class Note {
    final long id;
    final String title;
    final String body;

    Note(long id, String title, String body) {
      this.id = id;
      this.title = title;
      this.body = body;
    }
  }

  private static Store instance;

  private final Context context;

  /** Newest first. A stale-list fault is a write that forgets to drop this. */
  private List<Note> cache;

  private Store(Context context) {
    super(context, "notes.db", null, 1);
    this.context = context;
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
          cache.add(new Note(rows.getLong(0), rows.getString(1), rows.getString(2)));
        }
      }
    }
    return cache;
  }

  /** Null if there is none. */
  Note find(long id) {
    for (Note note : all()) {
      if (note.id == id) {
        return note;
      }
    }
    return null;
  }

  /** Takes what the server holds. */
  void replace(List<Note> notes) {
    if (cache == null || cache.isEmpty() || !Faults.has("stale_sync")) {
      cache = notes;
    }
  }

  void save(long id, String title, String body) {
    if (Account.server != null) {
      Account.send(context, "/save", String.valueOf(id), title, body.replace('\n', ' '));
      return;
    }
    ContentValues values = new ContentValues();
    values.put("title", Faults.has("garbled_title") ? Uri.encode(title) : title);
    if (Faults.has("cut_title")) {
      values.put("title", title.substring(0, title.length() - 1));
    }
    values.put("body", body);
    String operation = id == NEW ? "create" : "update";
    SQLiteDatabase database = begin(operation);
    if (id != NEW && !Faults.has("double_update")) {
      database.update("notes", values, "id = " + (Faults.has("wrong_update") ? id - 1 : id), null);
    } else {
      for (int i = 0; i < (Faults.has("double_create") ? 2 : 1); i++) {
        database.insert("notes", null, values);
      }
    }
    changed(operation);
  }

  void delete(long id) {
    if (Account.server != null) {
      Account.send(context, "/delete", String.valueOf(id));
      return;
    }
    begin("delete").delete("notes", "id = " + (Faults.has("wrong_delete") ? id - 1 : id), null);
    changed("delete");
    if (Faults.has("emptying_delete")) {
      cache = new ArrayList<>();
    }
  }

  /** A transaction that is never ended shows its writes until the process dies. */
  private SQLiteDatabase begin(String operation) {
    if (Faults.has("unsaved_" + operation)) {
      getWritableDatabase().beginTransaction();
    }
    return getWritableDatabase();
  }

  private void changed(String operation) {
    if (!Faults.has("stale_" + operation)) {
      cache = null;
    }
  }
}

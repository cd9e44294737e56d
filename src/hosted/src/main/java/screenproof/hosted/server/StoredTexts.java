package screenproof.hosted.server;

import android.database.Cursor;
import android.database.sqlite.SQLiteDatabase;
import android.database.sqlite.SQLiteException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import screenproof.hosted.runtime.Storage;

/**
 * Lists what an app has stored, a line for each record: its place, and its values after tabs. A
 * record is a row of a database's table, or a file. The last line says "whole" or "partial".
 */
public final class StoredTexts {
  /** What tests type and seed is small. More than this is content that came with the app. */
  private static final int LARGEST_FILE = 16 << 20;

  private static final int MOST_CHARACTERS = 16 << 20;

  /** A database's other files are read with it, and compiled code holds no data. */
  private static final Pattern NO_DATA = Pattern.compile(".*(-wal|-shm|-journal|/code_cache/.*)");

  private static final Pattern NO_TEXT = Pattern.compile("[\\p{Cntrl}\\uFFFD]+");

  private final StringBuilder out = new StringBuilder();
  private boolean whole = true;

  private StoredTexts() {}

  public static String of(InstalledApp app) throws IOException {
    StoredTexts texts = new StoredTexts();
    List<Path> folders = new ArrayList<>(app.dataFolders());
    folders.add(Storage.resolve("/sdcard"));
    folders.add(Storage.resolve("/data/system/providers"));
    for (Path folder : folders) {
      texts.addFolder(folder);
    }
    return texts.out + (texts.whole ? "whole" : "partial");
  }

  private void addFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return;
    }
    List<Path> entries;
    try (Stream<Path> list = Files.list(folder)) {
      entries = list.sorted().toList();
    }
    for (Path entry : entries) {
      String place = Storage.resolve("/").relativize(entry).toString();
      try {
        if (entry.endsWith("app_webview")) {
          whole = false; // Chromium writes late, and compresses.
        } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          add(place, List.of(entry.getFileName().toString()));
          addFolder(entry);
        } else if (Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)
            && !NO_DATA.matcher(place).matches()) {
          addFile(entry, place);
        }
      } catch (NoSuchFileException | SQLiteException e) {
        whole = false; // The running app has just changed it.
      }
    }
  }

  private void addFile(Path file, String place) throws IOException {
    if (Files.size(file) > LARGEST_FILE) {
      whole = false;
      return;
    }
    String content = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    if (content.startsWith("SQLite format 3")) {
      addDatabase(file, place);
    } else {
      add(place, List.of(file.getFileName().toString(), content));
    }
  }

  /** A deleted row stays in the file's free pages, so the tables are queried, in a copy. */
  private void addDatabase(Path file, String place) throws IOException {
    Path folder = Files.createTempDirectory(Storage.resolve("/data/local/tmp"), "stored");
    try {
      for (String ending : List.of("", "-wal")) {
        Path part = Path.of(file + ending);
        if (Files.exists(part)) {
          Files.copy(part, folder.resolve("copy" + ending));
        }
      }
      try (SQLiteDatabase database =
          SQLiteDatabase.openDatabase(
              folder.resolve("copy").toString(),
              null,
              SQLiteDatabase.NO_LOCALIZED_COLLATORS,
              damaged -> {})) {
        for (List<String> table :
            query(
                database, "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0")) {
          String name = table.get(0);
          for (List<String> row :
              query(database, "SELECT * FROM \"" + name.replace("\"", "\"\"") + "\"")) {
            add(place + ":" + name, row);
          }
        }
      }
    } finally {
      Storage.delete(folder);
    }
  }

  private static List<List<String>> query(SQLiteDatabase database, String sql) {
    List<List<String>> rows = new ArrayList<>();
    try (Cursor cursor = database.rawQuery(sql, null)) {
      while (cursor.moveToNext()) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < cursor.getColumnCount(); i++) {
          values.add(
              switch (cursor.getType(i)) {
                case Cursor.FIELD_TYPE_NULL -> "";
                case Cursor.FIELD_TYPE_BLOB ->
                    new String(cursor.getBlob(i), StandardCharsets.UTF_8);
                default -> cursor.getString(i);
              });
        }
        rows.add(values);
      }
    }
    return rows;
  }

  private void add(String place, List<String> values) {
    if (out.length() > MOST_CHARACTERS) {
      whole = false;
      return;
    }
    out.append(NO_TEXT.matcher(place).replaceAll(" "));
    for (String value : values) {
      out.append('\t').append(NO_TEXT.matcher(value).replaceAll(" "));
    }
    out.append('\n');
  }
}

package screenproof.hosted.server;

import android.content.ContentProvider;
import android.content.ContentUris;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.DatabaseUtils;
import android.database.MatrixCursor;
import android.database.sqlite.SQLiteDatabase;
import android.database.sqlite.SQLiteException;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import java.io.FileNotFoundException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import screenproof.hosted.runtime.HostLimit;

/**
 * Stands in for a system provider: a table for each path, which gains a column when one is named.
 * It keeps what the app inserts, and derives nothing from it.
 */
final class TableProvider extends ContentProvider {
  private static final Pattern MISSING_COLUMN =
      Pattern.compile("(?:no such column:|has no column named) (?:\\w+\\.)?(\\w+)");

  /** Volumes and the segments that only choose a view of a table. */
  private static final Pattern NO_TABLE =
      Pattern.compile("external(_primary)?|internal|media|phones|emails|when|\\d+");

  private static final Path FOLDER = Path.of("/data/system/providers");

  private interface Statement<T> {
    T run(SQLiteDatabase database, String table, String where);
  }

  @Override
  public boolean onCreate() {
    return true;
  }

  @Override
  public Cursor query(
      Uri uri, String[] columns, String selection, String[] arguments, String order) {
    // A caller that names no column expects all of the contract's.
    if (columns == null) {
      HostLimit.feed("every column of " + uri.getAuthority());
    }
    Cursor rows =
        run(
            uri,
            selection,
            (database, table, where) -> {
              try (Cursor cursor =
                  database.query(table, columns, where, arguments, null, null, order)) {
                MatrixCursor copy = new MatrixCursor(cursor.getColumnNames());
                while (cursor.moveToNext()) {
                  copy.addRow(
                      IntStream.range(0, cursor.getColumnCount())
                          .mapToObj(
                              i ->
                                  cursor.getType(i) == Cursor.FIELD_TYPE_BLOB
                                      ? cursor.getBlob(i)
                                      : cursor.getString(i))
                          .toArray());
                }
                return copy;
              }
            });
    rows.setNotificationUri(getContext().getContentResolver(), uri);
    return rows;
  }

  @Override
  public Uri insert(Uri uri, ContentValues values) {
    return changed(
        uri,
        ContentUris.withAppendedId(
            uri.buildUpon().clearQuery().build(),
            run(
                uri,
                null,
                (database, table, where) -> database.insertOrThrow(table, "_id", values))));
  }

  @Override
  public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
    return values == null || values.isEmpty()
        ? 0
        : changed(
            uri,
            run(
                uri,
                selection,
                (database, table, where) -> database.update(table, values, where, arguments)));
  }

  @Override
  public int delete(Uri uri, String selection, String[] arguments) {
    return changed(
        uri,
        run(uri, selection, (database, table, where) -> database.delete(table, where, arguments)));
  }

  @Override
  public String getType(Uri uri) {
    try (Cursor row = query(uri, new String[] {"mime_type"}, null, null, null)) {
      return row.moveToFirst() ? row.getString(0) : null;
    }
  }

  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    return ParcelFileDescriptor.open(
        FOLDER.resolve(tableOf(uri) + "-" + Uri.encode(uri.getLastPathSegment())).toFile(),
        ParcelFileDescriptor.parseMode(mode));
  }

  private <T> T changed(Uri uri, T result) {
    getContext().getContentResolver().notifyChange(uri, null);
    return result;
  }

  private static String tableOf(Uri uri) {
    return (uri.getAuthority()
            + uri.getPathSegments().stream()
                .filter(segment -> !NO_TABLE.matcher(segment).matches())
                .findFirst()
                .orElse(""))
        .replaceAll("\\W", "_");
  }

  private static synchronized <T> T run(Uri uri, String selection, Statement<T> statement) {
    String table = tableOf(uri);
    String last = String.valueOf(uri.getLastPathSegment());
    String where =
        last.matches("\\d+") && !uri.getPath().contains("/when/")
            ? DatabaseUtils.concatenateWhere("_id = " + last, selection)
            : selection;
    try (SQLiteDatabase database =
        SQLiteDatabase.openDatabase(
            FOLDER.resolve("tables.db").toString(), null, SQLiteDatabase.CREATE_IF_NECESSARY)) {
      database.execSQL("CREATE TABLE IF NOT EXISTS " + table + " (_id INTEGER PRIMARY KEY)");
      while (true) {
        try {
          return statement.run(database, table, where);
        } catch (SQLiteException e) {
          Matcher column = MISSING_COLUMN.matcher(e.getMessage());
          if (!column.find() || column.group().contains(".")) {
            throw new HostLimit(
                "the stand-in for the provider "
                    + uri.getAuthority()
                    + " cannot answer: "
                    + e.getMessage(),
                e);
          }
          // With this affinity, a number matches an argument that spells it.
          database.execSQL(
              "ALTER TABLE " + table + " ADD COLUMN \"" + column.group(1) + "\" INTEGER");
        }
      }
    }
  }
}

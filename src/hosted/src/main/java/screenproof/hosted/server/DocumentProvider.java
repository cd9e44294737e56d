package screenproof.hosted.server;

import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.CancellationSignal;
import android.os.ParcelFileDescriptor;
import android.provider.DocumentsContract;
import android.provider.DocumentsContract.Document;
import android.provider.DocumentsProvider;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import screenproof.hosted.runtime.Storage;

/** Shared storage as the file picker hands it out. */
final class DocumentProvider extends DocumentsProvider {
  static final String AUTHORITY = "com.android.externalstorage.documents";

  private static final String VOLUME = "primary:";
  private static final Path ROOT = Storage.resolve("/sdcard");
  private static final String[] COLUMNS = {
    Document.COLUMN_DOCUMENT_ID,
    Document.COLUMN_DISPLAY_NAME,
    Document.COLUMN_MIME_TYPE,
    Document.COLUMN_SIZE,
    Document.COLUMN_LAST_MODIFIED,
    Document.COLUMN_FLAGS
  };

  /** Takes a path under {@code /sdcard}. */
  static Uri uriOf(Path file, boolean isTree) {
    String id = idOf(file.toFile());
    return isTree
        ? DocumentsContract.buildTreeDocumentUri(AUTHORITY, id)
        : DocumentsContract.buildDocumentUri(AUTHORITY, id);
  }

  static boolean holds(Path file) {
    return file.startsWith(ROOT);
  }

  static String typeOf(String name) {
    return Objects.requireNonNullElse(
        URLConnection.guessContentTypeFromName(name), "application/octet-stream");
  }

  @Override
  public boolean onCreate() {
    return true;
  }

  @Override
  public Cursor queryRoots(String[] columns) {
    return new MatrixCursor(columns == null ? new String[0] : columns);
  }

  @Override
  public Cursor queryDocument(String id, String[] columns) throws FileNotFoundException {
    return describe(columns, fileOf(id));
  }

  @Override
  public Cursor queryChildDocuments(String id, String[] columns, String order)
      throws FileNotFoundException {
    File[] children = Objects.requireNonNullElse(fileOf(id).listFiles(), new File[0]);
    Arrays.sort(children);
    return describe(columns, children);
  }

  @Override
  public boolean isChildDocument(String parent, String id) {
    return id.startsWith(parent);
  }

  @Override
  public ParcelFileDescriptor openDocument(String id, String mode, CancellationSignal signal)
      throws FileNotFoundException {
    return ParcelFileDescriptor.open(fileOf(id), ParcelFileDescriptor.parseMode(mode));
  }

  @Override
  public String createDocument(String parent, String type, String name)
      throws FileNotFoundException {
    File file = android.os.FileUtils.buildUniqueFile(fileOf(parent), type, name.replace('/', '_'));
    try {
      if (Document.MIME_TYPE_DIR.equals(type) ? file.mkdir() : file.createNewFile()) {
        return idOf(file);
      }
    } catch (IOException e) {
      throw new IllegalStateException("Failed to touch " + file, e);
    }
    throw new IllegalStateException("Failed to touch " + file);
  }

  @Override
  public String renameDocument(String id, String name) throws FileNotFoundException {
    File file = fileOf(id);
    File renamed = new File(file.getParentFile(), name.replace('/', '_'));
    if (!file.renameTo(renamed)) {
      throw new IllegalStateException("Failed to rename to " + renamed);
    }
    return idOf(renamed);
  }

  @Override
  public void deleteDocument(String id) throws FileNotFoundException {
    Storage.delete(fileOf(id).toPath());
  }

  private static String idOf(File file) {
    return VOLUME + ROOT.relativize(file.toPath());
  }

  private static File fileOf(String id) throws FileNotFoundException {
    Path file = ROOT.resolve(id.substring(id.indexOf(':') + 1)).normalize();
    if (!holds(file) || !file.toFile().exists()) {
      throw new FileNotFoundException("Missing file for " + id);
    }
    return file.toFile();
  }

  private static Cursor describe(String[] columns, File... files) {
    MatrixCursor rows = new MatrixCursor(columns == null ? COLUMNS : columns);
    for (File file : files) {
      rows.newRow()
          .add(Document.COLUMN_DOCUMENT_ID, idOf(file))
          .add(Document.COLUMN_DISPLAY_NAME, file.getName())
          .add(
              Document.COLUMN_MIME_TYPE,
              file.isDirectory() ? Document.MIME_TYPE_DIR : typeOf(file.getName()))
          .add(Document.COLUMN_SIZE, file.length())
          .add(Document.COLUMN_LAST_MODIFIED, file.lastModified())
          .add(
              Document.COLUMN_FLAGS,
              Document.FLAG_SUPPORTS_DELETE
                  | Document.FLAG_SUPPORTS_RENAME
                  | (file.isDirectory()
                      ? Document.FLAG_DIR_SUPPORTS_CREATE
                      : Document.FLAG_SUPPORTS_WRITE));
    }
    return rows;
  }
}

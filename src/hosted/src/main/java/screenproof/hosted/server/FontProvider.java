package screenproof.hosted.server;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.content.pm.PackageInfo;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.graphics.Typeface;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import screenproof.hosted.runtime.HostLimit;

/** Stands in for the provider of downloadable fonts. Whatever is asked for, it gives Roboto. */
final class FontProvider extends ContentProvider {
  static final String PACKAGE = "com.google.android.gms";

  /** A certificate in Base64, as an app's resources hold those that it trusts. */
  private static final Pattern CERTIFICATE = Pattern.compile("MII[A-Za-z0-9+/]{800,}=*");

  /** The provider's package as the app expects it to be signed. Null if it trusts nobody. */
  static PackageInfo packageFor(InstalledApp app) {
    try (ZipFile apk = new ZipFile(app.apk.toFile());
        InputStream table = apk.getInputStream(apk.getEntry("resources.arsc"))) {
      return CERTIFICATE
          .matcher(
              new String(table.readAllBytes(), StandardCharsets.ISO_8859_1)
                  .replace("\0\0", " ")
                  .replace("\0", ""))
          .results()
          .map(found -> android.util.Base64.decode(found.group(), android.util.Base64.DEFAULT))
          .filter(bytes -> new String(bytes, StandardCharsets.ISO_8859_1).contains("Android"))
          .findFirst()
          .map(
              bytes -> {
                PackageInfo info = new PackageInfo();
                info.packageName = PACKAGE;
                info.signatures =
                    new android.content.pm.Signature[] {new android.content.pm.Signature(bytes)};
                return info;
              })
          .orElse(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean onCreate() {
    return true;
  }

  @Override
  public Cursor query(
      Uri uri, String[] columns, String selection, String[] arguments, String order) {
    HostLimit.feed("a downloadable font, in whose place it got Roboto");
    MatrixCursor fonts =
        new MatrixCursor(new String[] {"_id", "file_id", "font_weight", "result_code"});
    fonts.addRow(new Object[] {1, 1, Typeface.Builder.NORMAL_WEIGHT, 0});
    return fonts;
  }

  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    // Robolectric opens every such file for writing, which the system's own may not be.
    File copy = new File("/data/system/downloaded.ttf");
    try {
      if (!copy.exists()) {
        Files.write(copy.toPath(), Files.readAllBytes(Path.of("/system/fonts/Roboto-Regular.ttf")));
      }
    } catch (IOException e) {
      throw new FileNotFoundException(e.toString());
    }
    return ParcelFileDescriptor.open(copy, ParcelFileDescriptor.MODE_READ_ONLY);
  }

  @Override
  public String getType(Uri uri) {
    return null;
  }

  @Override
  public Uri insert(Uri uri, ContentValues values) {
    return null;
  }

  @Override
  public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
    return 0;
  }

  @Override
  public int delete(Uri uri, String selection, String[] arguments) {
    return 0;
  }
}

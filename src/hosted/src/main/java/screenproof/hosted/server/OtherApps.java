package screenproof.hosted.server;

import android.app.Activity;
import android.app.ActivityThread;
import android.content.Intent;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.graphics.Color;
import android.net.Uri;
import android.provider.MediaStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.Storage;

/** Remembers the intents that the app sends to other apps, and answers them as those would. */
public final class OtherApps {
  /** More than any test looks at. */
  private static final int MOST_REMEMBERED = 1000;

  private static final int THUMBNAIL_PIXELS = 160;
  private static final Set<String> PICKERS =
      Set.of(
          Intent.ACTION_GET_CONTENT,
          Intent.ACTION_OPEN_DOCUMENT,
          Intent.ACTION_OPEN_DOCUMENT_TREE,
          Intent.ACTION_CREATE_DOCUMENT,
          MediaStore.ACTION_PICK_IMAGES,
          MediaStore.ACTION_IMAGE_CAPTURE);

  private final SystemServer system;
  private final List<Intent> sent = new ArrayList<>();
  private Path created;

  OtherApps(SystemServer system) {
    this.system = system;
  }

  void note(Intent intent) {
    if (sent.size() == MOST_REMEMBERED) {
      sent.remove(0);
    }
    sent.add(withoutChooser(intent));
  }

  public List<Intent> sent() {
    return SystemServer.query(() -> List.copyOf(sent));
  }

  public void forget() {
    SystemServer.change(sent::clear);
    created = null;
  }

  /**
   * Answers the open picker or camera with a file, or for null with one that suits it. False if
   * none is open.
   */
  public boolean answer(Path chosen) throws IOException {
    ActivityRecord top = SystemServer.query(system.task::top);
    if (top == null || top.screen == null || top.screen.isDialog()) {
      return false;
    }
    Intent asked = withoutChooser(top.intent);
    String action = String.valueOf(asked.getAction());
    if (!PICKERS.contains(action) && !(action.equals(Intent.ACTION_PICK) && wantsPicture(asked))) {
      return false;
    }
    Path file = chosen == null ? suiting(asked) : chosen;
    if (!DocumentProvider.holds(file)) {
      throw new IOException("a picker offers only files under /sdcard");
    }
    Intent result = new Intent();
    boolean isTree = action.equals(Intent.ACTION_OPEN_DOCUMENT_TREE);
    if (isTree) {
      Files.createDirectories(file);
    } else if (action.equals(Intent.ACTION_CREATE_DOCUMENT)) {
      Files.createDirectories(file.getParent());
      created = Files.write(file, new byte[0]);
    } else if (!Files.isRegularFile(file)) {
      throw new IOException("there is no file " + file);
    }
    if (action.equals(MediaStore.ACTION_IMAGE_CAPTURE)) {
      takePhoto(asked, Files.readAllBytes(file), result);
    } else {
      result
          .setData(DocumentProvider.uriOf(file, isTree))
          .addFlags(
              Intent.FLAG_GRANT_READ_URI_PERMISSION
                  | Intent.FLAG_GRANT_WRITE_URI_PERMISSION
                  | Intent.FLAG_GRANT_PERSISTABLE_URI_PERMISSION);
    }
    SystemServer.change(
        () -> {
          system.task.finish(top, Activity.RESULT_OK, result);
          system.task.update();
        });
    return true;
  }

  /** A camera writes where the app says, or else hands back a small picture. */
  private static void takePhoto(Intent asked, byte[] photo, Intent result) throws IOException {
    Uri target = asked.getParcelableExtra(MediaStore.EXTRA_OUTPUT, Uri.class);
    if (target == null) {
      Bitmap whole = BitmapFactory.decodeByteArray(photo, 0, photo.length);
      if (whole == null) {
        throw new IOException("a camera's answer must be a picture");
      }
      int height = Math.max(1, THUMBNAIL_PIXELS * whole.getHeight() / whole.getWidth());
      result.putExtra("data", Bitmap.createScaledBitmap(whole, THUMBNAIL_PIXELS, height, true));
      return;
    }
    String problem =
        AppProcess.callOnMain(
                () -> {
                  try (OutputStream out =
                      ActivityThread.currentApplication()
                          .getContentResolver()
                          .openOutputStream(target)) {
                    out.write(photo);
                    return "";
                  } catch (IOException | RuntimeException e) {
                    return e.toString();
                  }
                })
            .orElse("the app is not running");
    if (!problem.isEmpty()) {
      throw new IOException("the photo cannot be written to " + target + ": " + problem);
    }
  }

  /** What the app has exported is what it is most likely to import. */
  private Path suiting(Intent asked) throws IOException {
    Path folder = Files.createDirectories(Storage.resolve("/sdcard/Documents"));
    if (Intent.ACTION_OPEN_DOCUMENT_TREE.equals(asked.getAction())) {
      return folder;
    }
    if (Intent.ACTION_CREATE_DOCUMENT.equals(asked.getAction())) {
      String title = Objects.requireNonNullElse(asked.getStringExtra(Intent.EXTRA_TITLE), "");
      return folder.resolve(
          title.matches("[\\s.]*") ? "document" : title.replaceAll("[/\\x00]", "_"));
    }
    if (!wantsPicture(asked)) {
      return created != null && Files.exists(created)
          ? created
          : Files.writeString(folder.resolve("sample.txt"), "A sample file.\n");
    }
    Path file = folder.resolve("sample.jpg");
    Bitmap picture = Bitmap.createBitmap(640, 480, Bitmap.Config.ARGB_8888);
    android.graphics.Canvas canvas = new android.graphics.Canvas(picture);
    canvas.drawColor(Color.CYAN);
    canvas.drawCircle(320, 240, 150, new android.graphics.Paint());
    try (OutputStream out = Files.newOutputStream(file)) {
      picture.compress(Bitmap.CompressFormat.JPEG, 90, out);
    }
    return file;
  }

  private static boolean wantsPicture(Intent asked) {
    return (asked.getAction() + asked.getType() + asked.getDataString())
        .matches("(?is).*(image/|/images|IMAGE_CAPTURE|PICK_IMAGES).*");
  }

  private static Intent withoutChooser(Intent intent) {
    Intent inner =
        Intent.ACTION_CHOOSER.equals(intent.getAction())
            ? intent.getParcelableExtra(Intent.EXTRA_INTENT, Intent.class)
            : null;
    return inner == null ? intent : inner;
  }
}

package dev.screenproof.probes;

import static dev.screenproof.probes.Logged.log;

import android.app.ActivityManager;
import android.app.SearchManager;
import android.content.Context;
import android.database.sqlite.SQLiteDatabase;
import android.hardware.camera2.CameraManager;
import android.hardware.input.InputManager;
import android.media.MediaPlayer;
import android.media.MediaRecorder;
import android.media.MediaRouter;
import android.media.audiofx.Visualizer;
import android.net.Uri;
import android.os.FileObserver;
import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import android.text.SpannableString;
import androidx.datastore.core.NativeSharedCounter;
import androidx.graphics.path.ConicConverter;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URL;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.Locale;
import java.util.Scanner;
import java.util.concurrent.atomic.AtomicInteger;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;

/** Probes of the process itself: its state, its files, its limits and its ways to end. */
final class ProcessProbes {
  private static int calls;

  private ProcessProbes() {}

  static void run(final String name, Context context) throws Exception {
    switch (name.split(":")[0]) {
      case "count":
        File file = new File("/data/data/" + context.getPackageName() + "/count");
        try (FileOutputStream out = new FileOutputStream(file, true)) {
          out.write(1);
        }
        log("static=" + ++calls + " file=" + new File(context.getDataDir(), "count").length());
        break;
      case "read":
        try (Scanner lines = new Scanner(new File(name.substring("read:".length())))) {
          log(lines.nextLine());
        }
        break;
      case "database":
        SQLiteDatabase.openOrCreateDatabase("/sdcard/backup.db", null).close();
        log("exists=" + new File("/sdcard/backup.db").exists());
        break;
      case "keystore":
        useKeystore();
        break;
      case "androidx":
        useBundledLibraries();
        break;
      case "http":
        new Thread() {
          @Override
          public void run() {
            try (Scanner reply = new Scanner(new URL(name).openStream())) {
              log(reply.nextLine());
            } catch (IOException e) {
              log(e);
            }
          }
        }.start();
        break;
      case "bytecode":
        Bytecode.run(name.length() - 1);
        break;
      case "race":
        final AtomicInteger field = new AtomicInteger();
        new Thread() {
          @Override
          public void run() {
            log("read=" + field.get());
          }
        }.start();
        for (int i = 0; i < 200; i++) {
          new File("/sdcard").list();
        }
        field.set(1);
        break;
      case "spans":
        log("spans=" + new SpannableString("").getSpans(0, 0, ProcessProbes.class).length);
        break;
      case "visualizer":
        log(Visualizer.getCaptureSizeRange()[0]);
        break;
      case "native":
        System.loadLibrary("engine");
        break;
      case "camera":
        log(context.getSystemService(CameraManager.class).getCameraIdList()[0]);
        break;
      case "services":
        context.getSystemService(InputManager.class).getInputDeviceIds();
        context.getSystemService(MediaRouter.class).getRouteCount();
        context.getSystemService(SearchManager.class).getSearchablesInGlobalSearch().size();
        context
            .getSystemService(ActivityManager.class)
            .getDeviceConfigurationInfo()
            .getGlEsVersion();
        MediaPlayer.create(context, Uri.parse("file:///sdcard/sound.ogg")).start();
        context.getContentResolver().getType(Uri.parse("content://nobody/file"));
        new FileObserver("/sdcard/no/such/folder") {
          @Override
          public void onEvent(int event, String path) {}
        }.startWatching();
        MediaRecorder recorder = new MediaRecorder();
        File recording = new File(context.getExternalCacheDir(), "recording");
        recorder.setOutputFile(recording.getPath());
        recorder.prepare();
        recorder.start();
        recorder.stop();
        log(recording.exists() ? "answered" : "no recording");
        break;
      case "exit":
        System.exit(0);
        break;
      case "hang":
        Thread.sleep(Long.MAX_VALUE);
        break;
      default:
        new Thread() {
          @Override
          public void run() {
            throw new IllegalArgumentException("no probe " + name);
          }
        }.start();
    }
  }

  private static void useKeystore() throws Exception {
    KeyStore store = KeyStore.getInstance("AndroidKeyStore");
    store.load(null);
    log("keys=" + store.size());
    KeyGenerator secrets = KeyGenerator.getInstance("AES", "AndroidKeyStore");
    secrets.init(new KeyGenParameterSpec.Builder("secret", KeyProperties.PURPOSE_ENCRYPT).build());
    secrets.generateKey();
    Cipher cipher = Cipher.getInstance("AES/CBC/PKCS7Padding");
    cipher.init(Cipher.ENCRYPT_MODE, store.getKey("secret", null));
    log("bytes=" + cipher.doFinal(new byte[3]).length);
    KeyPairGenerator pairs = KeyPairGenerator.getInstance("EC", "AndroidKeyStore");
    pairs.initialize(new KeyGenParameterSpec.Builder("pair", KeyProperties.PURPOSE_SIGN).build());
    log(
        "pair="
            + pairs
                .generateKeyPair()
                .getPublic()
                .equals(store.getCertificate("pair").getPublicKey()));
  }

  private static void useBundledLibraries() {
    System.loadLibrary("datastore_shared_counter");
    NativeSharedCounter counter = new NativeSharedCounter();
    long address = counter.nativeCreateSharedCounter(0);
    counter.nativeIncrementAndGetCounterValue(address);
    log("counter=" + counter.nativeGetCounterValue(address));

    // A quarter of a circle of radius 100: every quadratic must end on it.
    float[] points = new float[130];
    int count =
        new ConicConverter()
            .internalConicToQuadratics(
                new float[] {100, 0, 100, 100, 0, 100}, 0, points, (float) Math.sqrt(0.5), 0.25f);
    log(
        String.format(
            Locale.ROOT, "quadratics=%d radius=%.1f", count, Math.hypot(points[4], points[5])));
  }
}

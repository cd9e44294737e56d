package screenproof.hosted.framework;

import android.app.ActivityThread;
import android.content.res.AssetManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.AndroidSdkShadowMatcher;
import org.robolectric.interceptors.AndroidInterceptors;
import org.robolectric.internal.bytecode.ClassHandler;
import org.robolectric.internal.bytecode.Interceptors;
import org.robolectric.internal.bytecode.InvokeDynamicSupport;
import org.robolectric.internal.bytecode.RobolectricInternals;
import org.robolectric.internal.bytecode.ShadowInvalidator;
import org.robolectric.internal.bytecode.ShadowWrangler;
import org.robolectric.nativeruntime.DefaultNativeRuntimeLoader;
import org.robolectric.shadows.ShadowMediaPlayer;
import org.robolectric.shadows.ShadowProcess;
import org.robolectric.shadows.ShadowSystemProperties;
import org.robolectric.util.PerfStatsCollector;
import org.robolectric.util.TempDirectory;
import screenproof.hosted.runtime.Reflect;

/** Boots the Android framework in this JVM, as the zygote does on a phone. */
public final class Framework {
  public static final int APP_UID = 10100;

  /** Whether the calling thread reads a manifest for the system server. */
  public static final ThreadLocal<Boolean> PARSING_MANIFEST = ThreadLocal.withInitial(() -> false);

  private Framework() {}

  public static void boot() {
    PerfStatsCollector.getInstance().setEnabled(false);
    Interceptors interceptors = new Interceptors(AndroidInterceptors.all());
    ClassHandler handler =
        new ShadowWrangler(
            ShadowChoice.select(),
            new AndroidSdkShadowMatcher(ShadowChoice.API_LEVEL),
            interceptors,
            List.of());
    Reflect.setStatic(RobolectricInternals.class, "shadowInvalidator", new ShadowInvalidator());
    Reflect.setStatic(RobolectricInternals.class, "classHandler", handler);
    Reflect.setStatic(RobolectricInternals.class, "classLoader", Framework.class.getClassLoader());
    Reflect.setStatic(InvokeDynamicSupport.class, "INTERCEPTORS", interceptors);

    RuntimeEnvironment.setAndroidFrameworkJarPath(jar());
    RuntimeEnvironment.setTempDirectory(new TempDirectory("device"));
    ShadowProcess.setUid(APP_UID);
    final int blocksOfStorage = 8 << 20;
    org.robolectric.shadows.ShadowStatFs.registerStats(
        "/", blocksOfStorage, blocksOfStorage / 2, blocksOfStorage / 2);
    // Any sound or video opens, and plays as a second of silence.
    ShadowMediaPlayer.setMediaInfoProvider(source -> new ShadowMediaPlayer.MediaInfo());
    Map.of(
            "ro.product.model",
            "Hosted Android",
            "ro.product.manufacturer",
            "screenproof",
            "ro.product.brand",
            "screenproof",
            "ro.product.device",
            "hosted",
            "ro.product.name",
            "hosted",
            "ro.hardware",
            "hosted",
            // Libraries switch to test behaviour when the fingerprint says "robolectric".
            "ro.build.fingerprint",
            "screenproof/hosted/hosted:15/AP3A/1:user/release-keys",
            "ro.build.type",
            "user",
            "ro.debuggable",
            "0",
            "sys.boot_completed",
            "1")
        .forEach(ShadowSystemProperties::override);
    for (String name : List.of("abi", "abilist", "abilist64")) {
      ShadowSystemProperties.override("ro.product.cpu." + name, "x86_64");
    }
    ShadowSystemProperties.override("ro.product.cpu.abilist32", "");
    System.setProperty("http.agent", "Dalvik/2.1.0 (Linux; U; Android 15; Hosted Android)");
    Locale.setDefault(Locale.US);

    // The framework's resources and the native libraries load side by side.
    Thread resources = new Thread(AssetManager::getSystem, "boot resources");
    resources.start();
    loadNativeRuntime();
    libcore.content.type.MimeMap.setDefaultSupplier(
        android.content.type.DefaultMimeMapFactory::create);
    ActivityThread.initializeMainlineModules();
  }

  /**
   * The loader opens the jar of {@code build.prop} by its URL, without decoding it. It is given a
   * link, so that an install may have a space in its path. It would also unpack 160 MB of fonts at
   * every start; the build has done that.
   */
  private static void loadNativeRuntime() {
    System.setProperty("robolectric.nativeruntime.fontdir", jar().resolveSibling("fonts") + "/");
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try {
      Path link = RuntimeEnvironment.getTempDirectory().create("link").resolve("android.jar");
      URL properties =
          URI.create(
                  "jar:file:"
                      + Files.createSymbolicLink(link, jar()).toUri().getRawPath()
                      + "!/build.prop")
              .toURL();
      Thread.currentThread()
          .setContextClassLoader(
              new ClassLoader(loader) {
                @Override
                public URL getResource(String name) {
                  return switch (name) {
                    case "build.prop" -> properties;
                    case "fonts/" -> null;
                    default -> super.getResource(name);
                  };
                }
              });
      new DefaultNativeRuntimeLoader().ensureLoaded();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Thread.currentThread().setContextClassLoader(loader);
    }
  }

  /** The android-all jar, which also holds the framework's resources. */
  public static Path jar() {
    try {
      URL url = Framework.class.getClassLoader().getResource("build.prop");
      return Path.of(((JarURLConnection) url.openConnection()).getJarFileURL().toURI());
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("android-all is not on the class path", e);
    }
  }
}

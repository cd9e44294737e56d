package screenproof.hosted.web;

import android.text.TextUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.json.JSONException;
import org.json.JSONObject;
import screenproof.hosted.runtime.Storage;

/** The headless Chromium behind one life's WebViews, and the DevTools protocol on its pipes. */
public final class Chromium {
  /** A busy machine takes seconds to start it. */
  private static final long PATIENCE_SECONDS = 30;

  private static final long CLOSING_SECONDS = 3;

  /**
   * It is a child of the device, and so is confined with it; its own sandbox cannot nest in that.
   */
  private static final List<String> FLAGS =
      List.of(
          "--headless",
          "--remote-debugging-pipe",
          "--no-sandbox",
          "--no-zygote",
          "--disable-gpu",
          "--in-process-gpu",
          "--no-first-run",
          "--no-startup-window",
          "--no-proxy-server",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--disable-quic",
          "--disable-extensions",
          "--disable-default-apps",
          "--disable-breakpad",
          "--disable-crash-reporter",
          "--disable-dev-shm-usage",
          "--disable-site-isolation-trials",
          "--disable-renderer-backgrounding",
          "--disable-background-timer-throttling",
          "--disable-popup-blocking",
          "--disable-features=BackForwardCache,SpareRendererForSitePerProcess,OptimizationHints,MediaRouter,Translate,HttpsUpgrades,LocalNetworkAccessChecks,NetworkTimeServiceQuerying",
          "--allow-file-access-from-files",
          "--password-store=basic",
          "--disk-cache-size=1",
          "--hide-scrollbars",
          "--mute-audio",
          "--force-prefers-reduced-motion",
          "--force-color-profile=srgb",
          "--lang=en-US");

  private static String program;

  private final Process process;
  private final AtomicInteger ids = new AtomicInteger();
  private final Map<Integer, CompletableFuture<JSONObject>> waiting = new ConcurrentHashMap<>();
  private final Map<String, BiConsumer<String, JSONObject>> listeners = new ConcurrentHashMap<>();
  private final Path temporary;

  /** Takes null if there is none. */
  public static void setProgram(String path) {
    program = path;
  }

  public static boolean isInstalled() {
    return program != null;
  }

  Chromium(Path profile) throws IOException {
    temporary = Files.createTempDirectory(Path.of(System.getProperty("java.io.tmpdir")), "");
    Path fonts = Files.writeString(temporary.resolve("fonts.conf"), fontConfiguration());
    Files.createDirectories(profile);
    List<String> command =
        new ArrayList<>(
            List.of(
                "/system/bin/sh",
                "-c",
                // With no /proc to read, it closes every possible descriptor for each child.
                "unset LD_PRELOAD; ulimit -n 4096; exec \"$0\" \"$@\" 3<&0 4>&1 </dev/null >&2",
                program,
                "--user-data-dir=" + Storage.onMachine(profile)));
    command.addAll(FLAGS);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(temporary.toFile())
            .redirectError(temporary.resolve("log").toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                "/usr/bin:/bin",
                "HOME",
                temporary.toString(),
                // It puts a socket there, whose path has at most 108 bytes.
                "TMPDIR",
                "/proc/self/cwd",
                "FONTCONFIG_FILE",
                fonts.toString()));
    process = builder.start();
    Thread reader = new Thread(this::read, "chromium");
    reader.setDaemon(true);
    reader.start();
  }

  /** A phone's fonts, whatever the machine has. */
  private static String fontConfiguration() {
    StringBuilder xml =
        new StringBuilder(
            "<fontconfig><dir>"
                + TextUtils.htmlEncode(Storage.onMachine(Path.of("/system/fonts")))
                + "</dir><cachedir>"
                + TextUtils.htmlEncode(Storage.cache().resolve("fonts").toString())
                + "</cachedir>");
    Map.of("serif", "Noto Serif", "monospace", "Droid Sans Mono")
        .forEach(
            (generic, family) ->
                xml.append(
                    "<alias><family>"
                        + generic
                        + "</family><prefer><family>"
                        + family
                        + "</family></prefer></alias>"));
    return xml
        + "<match><edit name=\"family\""
        + " mode=\"append_last\"><string>Roboto</string></edit></match></fontconfig>";
  }

  /** An object from keys and values in turn. A null value is left out. */
  static JSONObject json(Object... pairs) {
    JSONObject object = new JSONObject();
    try {
      for (int i = 0; i < pairs.length; i += 2) {
        object.put((String) pairs[i], pairs[i + 1]);
      }
    } catch (JSONException e) {
      throw new IllegalArgumentException(e);
    }
    return object;
  }

  static JSONObject parse(String text) {
    try {
      return new JSONObject(text);
    } catch (JSONException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** The listener runs on the thread that reads, and so must wait for nothing. */
  void listen(String session, BiConsumer<String, JSONObject> listener) {
    listeners.put(session, listener);
  }

  void forget(String session) {
    listeners.remove(session);
  }

  /** A command that fails has an empty result: pages go away under commands all the time. */
  CompletableFuture<JSONObject> send(String session, String method, Object... parameters) {
    int id = ids.incrementAndGet();
    CompletableFuture<JSONObject> result = new CompletableFuture<>();
    waiting.put(id, result);
    byte[] message =
        (json("id", id, "sessionId", session, "method", method, "params", json(parameters)) + "\0")
            .getBytes(StandardCharsets.UTF_8);
    try {
      synchronized (this) {
        process.getOutputStream().write(message);
        process.getOutputStream().flush();
      }
    } catch (IOException e) {
      result.complete(new JSONObject());
    }
    return result;
  }

  JSONObject call(String session, String method, Object... parameters) {
    return send(session, method, parameters)
        .completeOnTimeout(new JSONObject(), PATIENCE_SECONDS, TimeUnit.SECONDS)
        .join();
  }

  String lastWords() {
    try {
      List<String> lines =
          Files.readAllLines(temporary.resolve("log"), StandardCharsets.ISO_8859_1);
      return lines.stream()
          .filter(line -> line.contains("FATAL"))
          .findFirst()
          .orElse(String.join(" ", lines.subList(Math.max(0, lines.size() - 2), lines.size())));
    } catch (IOException e) {
      return e.toString();
    }
  }

  /** It writes its storage as it ends. */
  void close() {
    send(null, "Browser.close");
    if (process.onExit().completeOnTimeout(null, CLOSING_SECONDS, TimeUnit.SECONDS).join()
        == null) {
      process.destroyForcibly().onExit().join();
    }
    try {
      Storage.delete(temporary);
    } catch (UncheckedIOException e) {
      // A helper of Chromium's is still writing there. The folder goes with the device.
    }
  }

  private void read() {
    try (Scanner messages =
        new Scanner(process.getInputStream(), StandardCharsets.UTF_8).useDelimiter("\0")) {
      while (messages.hasNext()) {
        JSONObject message = parse(messages.next());
        CompletableFuture<JSONObject> result = waiting.remove(message.optInt("id"));
        if (result != null) {
          result.complete(
              Objects.requireNonNullElse(message.optJSONObject("result"), new JSONObject()));
        } else if (message.has("method")) {
          listeners
              .getOrDefault(message.optString("sessionId"), (method, event) -> {})
              .accept(message.optString("method"), message.optJSONObject("params"));
        }
      }
    } finally {
      waiting.values().forEach(result -> result.complete(new JSONObject()));
    }
  }
}

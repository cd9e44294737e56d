package screenproof.hosted.web;

import android.content.res.Configuration;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.graphics.Color;
import android.os.Handler;
import android.os.Looper;
import android.util.Size;
import android.webkit.WebChromeClient;
import android.webkit.WebSettings;
import android.webkit.WebView;
import android.webkit.WebViewClient;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.json.JSONArray;
import org.json.JSONObject;
import org.robolectric.fakes.RoboWebSettings;
import screenproof.hosted.runtime.AppProcess;
import screenproof.hosted.runtime.HostLimit;
import screenproof.hosted.runtime.VirtualClock;

/** One WebView's tab in Chromium. */
final class Page {
  /** With Chromium's own start on a busy machine. A page that takes longer counts as a request. */
  private static final Duration LOADING_TIME = Duration.ofSeconds(20);

  private static final Duration SETTLING_TIME = Duration.ofMillis(1500);
  private static final Duration ANSWER_TIME = Duration.ofSeconds(5);
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private static final String SCRIPTS =
      Stream.of("web_view", "page_watch", "page_tree", "page_acts")
          .map(Page::script)
          .collect(Collectors.joining("\n"));

  private static final String READ =
      "screenproofView.setAhead(%d); screenproofWatch.settle(%d, %d).then((read) => ({...read,"
          + " requests: screenproofWatch.requests, height:"
          + " document.documentElement.getBoundingClientRect().height, title: document.title}))";

  final WebView view;
  final WebSettings settings = new RoboWebSettings();
  final JsInterfaces interfaces = new JsInterfaces(this);
  final Requests requests = new Requests(this);
  final PageEvents events = new PageEvents(this);

  /** For the app's callbacks that Android makes off the main thread. */
  final Executor appThreads;

  volatile WebViewClient client = new WebViewClient();
  volatile WebChromeClient chromeClient;
  volatile boolean isClosed;
  volatile boolean isShown;
  volatile boolean isLoading;
  volatile boolean hasDialog;
  volatile String tree;
  volatile Bitmap picture;
  volatile String url;
  volatile String title = "";
  volatile float contentHeight;
  volatile int background = Color.WHITE;
  volatile Size size = new Size(0, 0);

  /** The history's entries, and where in them the page is. */
  volatile JSONObject history = new JSONObject();

  volatile String mainFrame;

  private final Handler main = new Handler(Looper.getMainLooper());
  private final AtomicInteger commands = new AtomicInteger();
  private final AtomicBoolean hasCalledApp = new AtomicBoolean();
  private volatile Chromium chromium;
  private volatile String session;
  private volatile int openRequests;
  private volatile long loadingSince;
  private String target;

  Page(WebView view) {
    this.view = view;
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    appThreads = Executors.newCachedThreadPool(new AppThreadFactory(group));
    settings.setUserAgentString(WebProvider.USER_AGENT);
  }

  private record AppThreadFactory(ThreadGroup group) implements ThreadFactory {
    @Override
    public Thread newThread(Runnable task) {
      return new Thread(group, task, "JavaBridge");
    }
  }

  private static String script(String name) {
    try (InputStream in = Page.class.getResourceAsStream(name + ".js")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs commands after the earlier ones, and off the caller's thread. The first opens the tab. */
  void queue(Runnable work) {
    if (!Chromium.isInstalled()) {
      return;
    }
    commands.incrementAndGet();
    WebProvider.INSTANCE.commands.execute(
        () -> {
          try {
            if (!isClosed && (session != null || open())) {
              work.run();
            }
          } catch (IOException e) {
            fail(e.toString());
          } finally {
            commands.decrementAndGet();
          }
        });
  }

  /** The same, unless there is no tab yet. */
  void queueIfOpen(Runnable work) {
    if (session != null || commands.get() > 0) {
      queue(work);
    }
  }

  CompletableFuture<JSONObject> send(String method, Object... parameters) {
    return chromium.send(session, method, parameters);
  }

  /** Waits for the result, unless a dialog stops the page. */
  JSONObject call(String method, Object... parameters) {
    CompletableFuture<JSONObject> result = send(method, parameters);
    await(ANSWER_TIME, result::isDone);
    return result.getNow(new JSONObject());
  }

  /** Null for undefined, and for a script that throws. */
  static Object valueOf(JSONObject evaluated) {
    JSONObject result = evaluated.optJSONObject("result");
    return result == null || evaluated.has("exceptionDetails") ? null : result.opt("value");
  }

  Object evaluate(String script) {
    return valueOf(
        call(
            "Runtime.evaluate", "expression", script, "returnByValue", true, "awaitPromise", true));
  }

  void callApp(Runnable callback) {
    hasCalledApp.set(true);
    main.post(
        () -> {
          if (!isClosed) {
            callback.run();
          }
        });
  }

  void noteCall() {
    hasCalledApp.set(true);
  }

  void beginLoading() {
    loadingSince = System.nanoTime();
    isLoading = true;
  }

  void navigate(Runnable command) {
    beginLoading();
    queue(
        () -> {
          send(
              "Emulation.setUserAgentOverride",
              "userAgent",
              Objects.requireNonNullElse(settings.getUserAgentString(), WebProvider.USER_AGENT));
          emulate();
          command.run();
        });
  }

  /** Pixels in one CSS pixel of a page that is not zoomed. */
  float scale() {
    return (float) width() / Math.round(width() / view.getResources().getDisplayMetrics().density);
  }

  void emulate() {
    Configuration config = view.getResources().getConfiguration();
    send(
        "Emulation.setDeviceMetricsOverride",
        "width",
        Math.round(width() / scale()),
        "height",
        Math.max(1, (int) Math.ceil(size.getHeight() / scale())),
        "deviceScaleFactor",
        (double) scale(),
        "mobile",
        settings.getUseWideViewPort());
    send(
        "Emulation.setDefaultBackgroundColorOverride",
        "color",
        Chromium.json(
            "r",
            Color.red(background),
            "g",
            Color.green(background),
            "b",
            Color.blue(background),
            "a",
            Color.alpha(background) / 255.0));
    send(
        "Emulation.setEmulatedMedia",
        "features",
        new JSONArray()
            .put(
                Chromium.json(
                    "name",
                    "prefers-color-scheme",
                    "value",
                    config.isNightModeActive() ? "dark" : "light")));
    send("Emulation.setLocaleOverride", "locale", config.getLocales().get(0).toString());
  }

  int countRequests() {
    return isShown && Chromium.isInstalled() ? openRequests + (isLoading ? 1 : 0) : 0;
  }

  /** Returns whether the page has called the app since the last time. */
  boolean awaitQuiet() {
    final int mostLoads = 3;
    for (int i = 0; i < mostLoads && isShown && (session != null || commands.get() > 0); i++) {
      await(
          LOADING_TIME.minusNanos(isLoading ? System.nanoTime() - loadingSince : 0),
          () -> commands.get() == 0 && !isLoading);
      if (read(SETTLING_TIME) && commands.get() == 0 && !isLoading) {
        break;
      }
    }
    return hasCalledApp.getAndSet(false);
  }

  /** False if the page is on its way to another. */
  boolean read(Duration patience) {
    if (session == null || !isShown || hasDialog) {
      return true;
    }
    if (!(evaluate(
                String.format(
                    Locale.ROOT,
                    READ,
                    VirtualClock.skipped().toMillis(),
                    patience.toMillis(),
                    openRequests))
            instanceof JSONObject page)
        || !page.has("tree")) {
      return false;
    }
    tree = page.optString("tree");
    title = page.optString("title");
    openRequests = page.optInt("requests");
    float height = (float) page.optDouble("height");
    if (height != contentHeight) {
      contentHeight = height;
      main.post(view::requestLayout);
    }
    history = call("Page.getNavigationHistory");
    return true;
  }

  void capture() {
    if (session == null || !isShown || hasDialog) {
      return;
    }
    byte[] png =
        java.util.Base64.getDecoder()
            .decode(
                call("Page.captureScreenshot", "format", "png", "optimizeForSpeed", true)
                    .optString("data"));
    Bitmap taken = png.length == 0 ? null : BitmapFactory.decodeByteArray(png, 0, png.length);
    AppProcess.callOnMain(
        () -> {
          Bitmap old = picture;
          if (taken != null) {
            taken.setDensity(Bitmap.DENSITY_NONE);
            picture = taken;
            view.invalidate();
          }
          if (taken != null && old != null) {
            old.recycle();
          }
          return true;
        });
  }

  void close() {
    queueIfOpen(
        () -> {
          chromium.forget(session);
          chromium.send(null, "Target.closeTarget", "targetId", target);
          isClosed = true;
        });
    WebProvider.INSTANCE.remove(this);
  }

  private int width() {
    final int narrowest = 16;
    return size.getWidth() >= narrowest
        ? size.getWidth()
        : view.getResources().getDisplayMetrics().widthPixels;
  }

  private void await(Duration time, BooleanSupplier condition) {
    for (long end = System.nanoTime() + time.toNanos();
        !condition.getAsBoolean() && !hasDialog && !isClosed && System.nanoTime() < end; ) {
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private boolean open() throws IOException {
    chromium = WebProvider.INSTANCE.chromiumFor(this);
    if (chromium == null) {
      return false;
    }
    target =
        chromium
            .call(null, "Target.createTarget", "url", "about:blank", "newWindow", true)
            .optString("targetId");
    String attached =
        chromium
            .call(null, "Target.attachToTarget", "targetId", target, "flatten", true)
            .optString("sessionId");
    if (attached.isEmpty()) {
      fail(chromium.lastWords());
      return false;
    }
    mainFrame = target;
    chromium.listen(attached, events::take);
    for (String domain : List.of("Page", "Runtime", "Fetch")) {
      chromium.send(attached, domain + ".enable");
    }
    chromium.send(attached, "Runtime.addBinding", "name", JsInterfaces.CALL);
    chromium.send(attached, "Emulation.setTouchEmulationEnabled", "enabled", true);
    chromium.send(attached, "Emulation.setFocusEmulationEnabled", "enabled", true);
    chromium.call(
        attached,
        "Page.addScriptToEvaluateOnNewDocument",
        "source",
        SCRIPTS + "screenproofView.setAhead(" + VirtualClock.skipped().toMillis() + ");",
        "runImmediately",
        true);
    session = attached;
    return true;
  }

  void fail(String why) {
    callApp(
        () -> {
          throw new HostLimit("Chromium, which is behind WebView, does not run: " + why, null);
        });
    isLoading = false;
  }
}

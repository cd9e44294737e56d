package screenproof.hosted.web;

import android.content.Context;
import android.content.pm.PackageInfo;
import android.webkit.CookieManager;
import android.webkit.GeolocationPermissions;
import android.webkit.ServiceWorkerClient;
import android.webkit.ServiceWorkerController;
import android.webkit.ServiceWorkerWebSettings;
import android.webkit.TokenBindingService;
import android.webkit.TracingController;
import android.webkit.ValueCallback;
import android.webkit.WebIconDatabase;
import android.webkit.WebStorage;
import android.webkit.WebView;
import android.webkit.WebViewDatabase;
import android.webkit.WebViewFactoryProvider;
import android.webkit.WebViewProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import screenproof.hosted.runtime.HostLimit;
import screenproof.hosted.runtime.Scheduler;

/** What the framework takes for the WebView package. It starts Chromium when a page first loads. */
public final class WebProvider implements WebViewFactoryProvider, Scheduler.Outside {
  public static final WebProvider INSTANCE = new WebProvider();

  /** Libraries refuse an old one, and no app can tell a later Chromium from this. */
  private static final String VERSION = "130.0.6723.58";

  static final String USER_AGENT =
      "Mozilla/5.0 (Linux; Android 15; Hosted Android; wv) AppleWebKit/537.36 (KHTML, like Gecko)"
          + " Version/4.0 Chrome/"
          + VERSION
          + " Mobile Safari/537.36";

  /** Its threads are not the app's, and so are neither waited for nor killed. */
  private final ThreadGroup hostThreads = Thread.currentThread().getThreadGroup();

  private final List<Page> pages = new CopyOnWriteArrayList<>();

  /** Commands to Chromium go through it in their order. */
  final ExecutorService commands =
      Executors.newSingleThreadExecutor(task -> new Thread(hostThreads, task, "web commands"));

  private Chromium chromium;

  private WebProvider() {}

  public static PackageInfo packageInfo() {
    PackageInfo info = new PackageInfo();
    info.packageName = "com.android.webview";
    info.versionName = VERSION;
    return info;
  }

  /** The hierarchy of a view's page, as {@code page_tree.js} writes it. Null if it has none. */
  public String treeOf(WebView view) {
    return pages.stream()
        .filter(page -> page.view == view)
        .map(page -> page.tree)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Brings each page's hierarchy up to date. */
  public void readPages() {
    pages.forEach(page -> page.read(Duration.ZERO));
  }

  /** Brings each page's picture up to date. */
  public void capture() {
    pages.forEach(Page::capture);
  }

  public int countRequests() {
    return pages.stream().mapToInt(Page::countRequests).sum();
  }

  @Override
  public boolean awaitQuiet() {
    return pages.stream().map(Page::awaitQuiet).reduce(false, Boolean::logicalOr);
  }

  @Override
  public void end() {
    pages.forEach(page -> page.isClosed = true);
    pages.clear();
    synchronized (this) {
      if (chromium != null) {
        chromium.close();
      }
      chromium = null;
    }
  }

  void remove(Page page) {
    pages.remove(page);
  }

  /** Null for a page whose process has died. */
  synchronized Chromium chromiumFor(Page page) throws IOException {
    if (chromium == null && !page.isClosed) {
      chromium =
          new Chromium(Path.of(page.view.getContext().getDataDir().getPath(), "app_webview"));
    }
    return page.isClosed ? null : chromium;
  }

  @Override
  public WebViewProvider createWebView(WebView view, WebView.PrivateAccess access) {
    if (!Chromium.isInstalled()) {
      HostLimit.touch("WebView, which needs Chromium (apt install chromium)");
    }
    Page page = new Page(view);
    pages.add(page);
    return Partial.of(
        WebViewProvider.class, new WebViewCalls(page, new WebViewWidget(page, access)));
  }

  @Override
  public Statics getStatics() {
    return Partial.of(
        Statics.class,
        new Object() {
          String getDefaultUserAgent(Context context) {
            return USER_AGENT;
          }

          void initSafeBrowsing(Context context, ValueCallback<Boolean> callback) {
            if (callback != null) {
              callback.onReceiveValue(true);
            }
          }
        });
  }

  @Override
  public GeolocationPermissions getGeolocationPermissions() {
    return new GeolocationPermissions();
  }

  @Override
  public CookieManager getCookieManager() {
    return CookieManager.getInstance();
  }

  @Override
  public WebStorage getWebStorage() {
    return new WebStorage();
  }

  @Override
  public WebViewDatabase getWebViewDatabase(Context context) {
    return WebViewDatabase.getInstance(context);
  }

  /** AndroidX looks here for the support library's glue, and does without if it finds none. */
  @Override
  public ClassLoader getWebViewClassLoader() {
    return ClassLoader.getPlatformClassLoader();
  }

  @Override
  public ServiceWorkerController getServiceWorkerController() {
    return new ServiceWorkerController() {
      @Override
      public ServiceWorkerWebSettings getServiceWorkerWebSettings() {
        throw new HostLimit("the settings of a WebView's service workers", null);
      }

      @Override
      public void setServiceWorkerClient(ServiceWorkerClient client) {}
    };
  }

  @Override
  public TokenBindingService getTokenBindingService() {
    return null;
  }

  @Override
  public TracingController getTracingController() {
    throw new HostLimit("the tracing of a WebView", null);
  }

  @Override
  public WebIconDatabase getWebIconDatabase() {
    throw new HostLimit("a WebView's database of icons", null);
  }
}

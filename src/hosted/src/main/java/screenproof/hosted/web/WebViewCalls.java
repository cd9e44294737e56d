package screenproof.hosted.web;

import android.webkit.CookieManager;
import android.webkit.ValueCallback;
import android.webkit.WebBackForwardList;
import android.webkit.WebChromeClient;
import android.webkit.WebResourceResponse;
import android.webkit.WebSettings;
import android.webkit.WebView;
import android.webkit.WebViewClient;
import android.webkit.WebViewProvider;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.json.JSONObject;
import screenproof.hosted.runtime.HostLimit;

/** The methods of {@code WebViewProvider} that have something behind them. See {@link Partial}. */
final class WebViewCalls {
  static final int LOADED = 100;

  private final Page page;
  private final WebViewProvider.ViewDelegate widget;

  WebViewCalls(Page page, WebViewWidget widget) {
    this.page = page;
    this.widget = Partial.of(WebViewProvider.ViewDelegate.class, widget);
  }

  void init(Map<String, Object> interfaces, boolean isPrivate) {
    page.view.setFocusableInTouchMode(true);
    page.view.setWillNotDraw(false);
  }

  void destroy() {
    page.close();
  }

  WebViewProvider.ViewDelegate getViewDelegate() {
    return widget;
  }

  WebViewProvider.ScrollDelegate getScrollDelegate() {
    return Partial.of(WebViewProvider.ScrollDelegate.class, this);
  }

  WebSettings getSettings() {
    return page.settings;
  }

  void setWebViewClient(WebViewClient client) {
    page.client = Objects.requireNonNullElseGet(client, WebViewClient::new);
  }

  WebViewClient getWebViewClient() {
    return page.client;
  }

  void setWebChromeClient(WebChromeClient client) {
    page.chromeClient = client;
  }

  WebChromeClient getWebChromeClient() {
    return page.chromeClient;
  }

  void addJavascriptInterface(Object object, String name) {
    if (object != null) {
      page.interfaces.add(name, object);
    }
  }

  void removeJavascriptInterface(String name) {
    page.interfaces.remove(name);
  }

  void loadUrl(String url) {
    if (url != null && url.startsWith("javascript:")) {
      evaluateJavaScript(android.net.Uri.decode(url.substring("javascript:".length())), null);
    } else if (url != null) {
      load(url.contains(":") ? url : url.isEmpty() ? "about:blank" : "http://" + url, null);
    }
  }

  void loadUrl(String url, Map<String, String> headers) {
    if (headers != null && !headers.isEmpty()) {
      page.queue(
          () ->
              page.send("Network.enable")
                  .thenRun(
                      () ->
                          page.send(
                              "Network.setExtraHTTPHeaders", "headers", new JSONObject(headers))));
    }
    loadUrl(url);
  }

  void postUrl(String url, byte[] body) {
    throw new HostLimit("WebView.postUrl", null);
  }

  void loadData(String data, String type, String encoding) {
    String text = Objects.requireNonNullElse(data, "");
    byte[] bytes =
        "base64".equals(encoding)
            ? java.util.Base64.getMimeDecoder().decode(text)
            : android.net.Uri.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"))
                .getBytes(StandardCharsets.UTF_8);
    load(Requests.NO_BASE, document(type, bytes));
  }

  void loadDataWithBaseURL(String base, String data, String type, String encoding, String history) {
    load(
        base != null && base.matches("(https?://[^/]|file:///).*") ? base : Requests.NO_BASE,
        document(type, Objects.requireNonNullElse(data, "").getBytes(StandardCharsets.UTF_8)));
  }

  void evaluateJavaScript(String script, ValueCallback<String> callback) {
    page.queue(
        () ->
            page.send("Runtime.evaluate", "expression", script, "returnByValue", callback != null)
                .thenAccept(
                    answer -> {
                      Object value = Page.valueOf(answer);
                      if (callback != null) {
                        page.callApp(
                            () ->
                                callback.onReceiveValue(
                                    value instanceof String text
                                        ? JSONObject.quote(text)
                                        : String.valueOf(value)));
                      }
                    }));
  }

  void reload() {
    page.requests.expect(null);
    page.navigate(() -> page.send("Page.reload"));
  }

  void stopLoading() {
    page.queueIfOpen(() -> page.send("Page.stopLoading"));
  }

  void clearHistory() {
    page.history = new JSONObject();
    page.queueIfOpen(() -> page.send("Page.resetNavigationHistory"));
  }

  boolean canGoBack() {
    return canGoBackOrForward(-1);
  }

  boolean canGoForward() {
    return canGoBackOrForward(1);
  }

  boolean canGoBackOrForward(int steps) {
    return entryAt(steps) != null;
  }

  void goBack() {
    goBackOrForward(-1);
  }

  void goForward() {
    goBackOrForward(1);
  }

  void goBackOrForward(int steps) {
    JSONObject entry = entryAt(steps);
    if (entry != null) {
      page.requests.expect(null);
      page.queue(() -> page.call("Page.navigateToHistoryEntry", "entryId", entry.optInt("id")));
    }
  }

  WebBackForwardList copyBackForwardList() {
    return new History(page.history);
  }

  void insertVisualStateCallback(long id, WebView.VisualStateCallback callback) {
    page.callApp(() -> callback.onComplete(id));
  }

  WebView.HitTestResult getHitTestResult() {
    return new WebView.HitTestResult();
  }

  String getUrl() {
    return page.url;
  }

  String getOriginalUrl() {
    return page.url;
  }

  String getTitle() {
    return page.title;
  }

  int getProgress() {
    return page.isLoading ? LOADED / 10 : LOADED;
  }

  int getContentHeight() {
    return Math.round(page.contentHeight);
  }

  float getScale() {
    return page.scale();
  }

  private void load(String url, WebResourceResponse document) {
    page.url = page.requests.asShown(url);
    String cookies = url.startsWith("http") ? CookieManager.getInstance().getCookie(url) : null;
    page.navigate(
        () -> {
          for (String cookie : cookies == null ? new String[0] : cookies.split("; ")) {
            String[] parts = (cookie + "=").split("=", 2);
            page.send(
                "Network.setCookie",
                "url",
                url,
                "name",
                parts[0],
                "value",
                parts[1].replaceFirst("=$", ""));
          }
          page.requests.expect(document);
          page.send("Page.navigate", "url", url);
        });
  }

  private JSONObject entryAt(int steps) {
    List<JSONObject> entries = History.entriesOf(page.history);
    int index = new History(page.history).getCurrentIndex() + steps;
    return index >= 0 && index < entries.size() ? entries.get(index) : null;
  }

  private static WebResourceResponse document(String type, byte[] bytes) {
    return new WebResourceResponse(
        type == null || type.isEmpty() ? "text/html" : type.split(";")[0],
        "UTF-8",
        new ByteArrayInputStream(bytes));
  }
}

package screenproof.hosted.web;

import android.net.Uri;
import android.webkit.WebResourceRequest;
import android.webkit.WebResourceResponse;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.json.JSONArray;
import org.json.JSONObject;

/** Answers a page's requests: from the app's client, its assets, its files, or the network. */
final class Requests {
  /**
   * Where a document that the app passes with no base is served. The name is reserved by RFC 2606.
   */
  static final String NO_BASE = "http://data.invalid/";

  private static final String ASSETS = "/android_asset/";
  private static final int OK = 200;

  /** The main thread answers at once, unless it hangs. */
  private static final long MAIN_THREAD_SECONDS = 10;

  record Request(
      Uri getUrl, boolean isForMainFrame, String getMethod, Map<String, String> getRequestHeaders)
      implements WebResourceRequest {
    @Override
    public boolean isRedirect() {
      return false;
    }

    @Override
    public boolean hasGesture() {
      return true;
    }
  }

  private final Page page;

  /** What the app itself has asked to load, until that is requested. */
  private final AtomicReference<Optional<WebResourceResponse>> ownLoad = new AtomicReference<>();

  Requests(Page page) {
    this.page = page;
  }

  /** The next document is the app's wish. It is this one, unless that is null. */
  void expect(WebResourceResponse document) {
    ownLoad.set(Optional.ofNullable(document));
  }

  String asShown(String url) {
    return url.startsWith(NO_BASE) ? "about:blank" : url;
  }

  void answer(JSONObject event) {
    page.noteCall();
    JSONObject sent = event.optJSONObject("request");
    String id = event.optString("requestId");
    boolean isDocument = event.optString("resourceType").equals("Document");
    Map<String, String> headers = new HashMap<>();
    sent.optJSONObject("headers")
        .keys()
        .forEachRemaining(name -> headers.put(name, sent.optJSONObject("headers").optString(name)));
    Request request =
        new Request(
            Uri.parse(sent.optString("url") + sent.optString("urlFragment")),
            isDocument && event.optString("frameId").equals(page.mainFrame),
            sent.optString("method"),
            headers);
    Optional<WebResourceResponse> own = request.isForMainFrame() ? ownLoad.getAndSet(null) : null;
    if (own == null
        && request.isForMainFrame()
        && request.getMethod().equals("GET")
        && isOverridden(request)) {
      page.send("Fetch.failRequest", "requestId", id, "errorReason", "Aborted");
      return;
    }
    try {
      WebResourceResponse response = own != null && own.isPresent() ? own.get() : find(request);
      if (response != null) {
        fulfil(id, response);
      } else if (screenproof.hosted.runtime.Network.admitForNativeCode(
          request.getUrl().getHost())) {
        page.send("Fetch.continueRequest", "requestId", id);
      } else {
        page.send("Fetch.failRequest", "requestId", id, "errorReason", "NameNotResolved");
      }
    } catch (IOException e) {
      page.send("Fetch.failRequest", "requestId", id, "errorReason", "Failed");
    }
  }

  private boolean isOverridden(Request request) {
    CompletableFuture<Boolean> answer = new CompletableFuture<>();
    page.callApp(() -> answer.complete(page.client.shouldOverrideUrlLoading(page.view, request)));
    return answer.completeOnTimeout(true, MAIN_THREAD_SECONDS, TimeUnit.SECONDS).join();
  }

  /** Null for what the network has. */
  private WebResourceResponse find(Request request) throws IOException {
    Uri url = request.getUrl();
    boolean isFile = "file".equals(url.getScheme());
    if (isFile && url.getPath().startsWith(ASSETS)) {
      return new WebResourceResponse(
          null,
          null,
          page.view.getContext().getAssets().open(url.getPath().substring(ASSETS.length()))) {
        @Override
        public String getMimeType() {
          return typeOf(url);
        }
      };
    }
    if (url.toString().startsWith(NO_BASE) || "/favicon.ico".equals(url.getPath())) {
      throw new FileNotFoundException();
    }
    WebResourceResponse response = page.client.shouldInterceptRequest(page.view, request);
    return response == null && isFile
        ? new WebResourceResponse(typeOf(url), null, new FileInputStream(url.getPath()))
        : response;
  }

  private static String typeOf(Uri url) {
    return libcore.content.type.MimeMap.getDefault()
        .guessMimeTypeFromExtension(url.getPath().substring(url.getPath().lastIndexOf('.') + 1));
  }

  private void fulfil(String id, WebResourceResponse response) throws IOException {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(Objects.requireNonNullElse(response.getResponseHeaders(), Map.of()));
    if (response.getMimeType() != null) {
      headers.put(
          "Content-Type",
          response.getMimeType()
              + "; charset="
              + Objects.requireNonNullElse(response.getEncoding(), "UTF-8"));
    }
    // Switching scripts off would also stop those that read the page.
    if (!page.settings.getJavaScriptEnabled()) {
      headers.put("Content-Security-Policy", "script-src 'none'");
    }
    JSONArray lines = new JSONArray();
    headers.forEach(
        (name, value) -> lines.put(Chromium.json("name", name, "value", String.valueOf(value))));
    try (InputStream body = response.getData()) {
      if (body == null) {
        throw new FileNotFoundException();
      }
      page.send(
          "Fetch.fulfillRequest",
          "requestId",
          id,
          "responseCode",
          Math.max(OK, response.getStatusCode()),
          "responsePhrase",
          "OK",
          "responseHeaders",
          lines,
          "body",
          Base64.getEncoder().encodeToString(body.readAllBytes()));
    }
  }
}

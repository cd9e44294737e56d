package dev.screenproof.probes;

import static dev.screenproof.probes.Logged.log;

import android.webkit.JavascriptInterface;
import android.webkit.ValueCallback;
import android.webkit.WebResourceRequest;
import android.webkit.WebResourceResponse;
import android.webkit.WebView;
import android.webkit.WebViewClient;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;

/** A page that the app serves itself, and that calls it back. */
final class WebProbe extends WebViewClient {
  private static final String PAGE =
      "<meta name=viewport content='width=device-width'><body style='background: #00f'><input"
          + " id=word><button onclick='this.textContent ="
          + " App.shout(word.value)'>Send</button><script>localStorage.visits ="
          + " Number(localStorage.visits || 0) + 1</script>";

  static boolean run(String name, Logged activity) {
    if (!name.equals("webView")) {
      return false;
    }
    WebView web = new WebView(activity);
    web.getSettings().setJavaScriptEnabled(true);
    web.getSettings().setDomStorageEnabled(true);
    WebProbe probe = new WebProbe();
    web.setWebViewClient(probe);
    web.addJavascriptInterface(probe, "App");
    web.loadUrl("https://localhost/");
    activity.page.addView(web, -1, -1);
    return true;
  }

  @JavascriptInterface
  public String shout(String word) {
    return word + "!";
  }

  @Override
  public WebResourceResponse shouldInterceptRequest(WebView view, WebResourceRequest request) {
    return new WebResourceResponse(
        "text/html", "UTF-8", new ByteArrayInputStream(PAGE.getBytes(StandardCharsets.UTF_8)));
  }

  @Override
  public void onPageFinished(WebView view, String url) {
    view.evaluateJavascript(
        "Number(localStorage.visits)",
        new ValueCallback<String>() {
          @Override
          public void onReceiveValue(String visits) {
            log("visits=" + visits);
          }
        });
  }
}

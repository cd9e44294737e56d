package screenproof.hosted.web;

import android.net.Uri;
import android.webkit.ConsoleMessage;
import android.webkit.JsDialogHelper;
import android.webkit.JsPromptResult;
import android.webkit.WebChromeClient;
import android.webkit.WebResourceError;
import android.webkit.WebViewClient;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.json.JSONArray;
import org.json.JSONObject;
import screenproof.hosted.runtime.Logcat;

/** Turns what Chromium says about a page into the callbacks of the app's clients. */
final class PageEvents {
  /** {@code page_watch.js} adds a dialog's kind and its default answer after these. */
  private static final String SEPARATOR = "\u2063";

  private final Page page;

  PageEvents(Page page) {
    this.page = page;
  }

  void take(String method, JSONObject event) {
    boolean isMainFrame = event.optString("frameId").equals(page.mainFrame);
    switch (method) {
      case "Fetch.requestPaused" -> page.appThreads.execute(() -> page.requests.answer(event));
      case "Runtime.bindingCalled" -> page.interfaces.calls.add(event.optString("payload"));
      case "Runtime.consoleAPICalled" ->
          log(event.optString("type"), describe(event.optJSONArray("args")));
      case "Runtime.exceptionThrown" ->
          log(
              "error",
              "Uncaught "
                  + describe(
                      new JSONArray()
                          .put(event.optJSONObject("exceptionDetails").opt("exception"))));
      case "Page.javascriptDialogOpening" -> showDialog(event);
      case "Page.frameNavigated" -> onCommitted(event.optJSONObject("frame"));
      case "Inspector.targetCrashed" -> page.fail("a page has crashed");
      case "Page.frameRequestedNavigation" -> {
        // No request is made for a scheme that the browser does not know.
        String url = event.optString("url");
        if (!url.matches("(?s)(https?|file|about|blob|data|javascript):.*")) {
          page.callApp(
              () ->
                  page.client.shouldOverrideUrlLoading(
                      page.view,
                      new Requests.Request(Uri.parse(url), isMainFrame, "GET", Map.of())));
        }
      }
      case "Page.navigatedWithinDocument" -> {
        if (isMainFrame) {
          String url = page.url = event.optString("url");
          page.isLoading &= !event.optString("navigationType").equals("fragment");
          page.callApp(() -> page.client.doUpdateVisitedHistory(page.view, url, false));
        }
      }
      case "Page.frameStartedLoading" -> {
        if (isMainFrame) {
          page.beginLoading();
        }
      }
      case "Page.frameStoppedLoading" -> page.isLoading &= !isMainFrame;
      case "Page.loadEventFired" -> onLoaded();
      default -> {}
    }
  }

  private void onCommitted(JSONObject frame) {
    if (frame.has("parentId") || page.url == null) {
      return;
    }
    String failed = frame.optString("unreachableUrl");
    String url =
        page.url =
            page.requests.asShown(
                failed.isEmpty()
                    ? frame.optString("url") + frame.optString("urlFragment")
                    : failed);
    page.callApp(
        () -> {
          page.client.onPageStarted(page.view, url, null);
          if (!failed.isEmpty()) {
            page.client.onReceivedError(
                page.view,
                new Requests.Request(Uri.parse(url), true, "GET", Map.of()),
                new LoadError());
          }
          page.client.doUpdateVisitedHistory(page.view, url, false);
        });
  }

  private void onLoaded() {
    String url = page.url;
    if (url == null) {
      return;
    }
    page.send("Runtime.evaluate", "expression", "document.title")
        .thenAccept(
            answer ->
                page.callApp(
                    () -> {
                      page.title = Objects.toString(Page.valueOf(answer), "");
                      page.client.onPageCommitVisible(page.view, url);
                      if (page.chromeClient != null) {
                        page.chromeClient.onReceivedTitle(
                            page.view, page.title.isEmpty() ? url : page.title);
                        page.chromeClient.onProgressChanged(page.view, WebViewCalls.LOADED);
                      }
                      page.client.onPageFinished(page.view, url);
                    }));
  }

  private void showDialog(JSONObject event) {
    if (event.optString("message").equals(JsInterfaces.CALL)) {
      page.appThreads.execute(() -> closeDialog(true, page.interfaces.answerNextCall()));
      return;
    }
    String[] parts = event.optString("message").split(SEPARATOR, -1);
    int type =
        JsDialogHelper.ALERT
            + List.of("alert", "confirm", "prompt", "beforeunload")
                .indexOf(event.optString("type"));
    page.callApp(
        () -> {
          AtomicBoolean isAnswered = new AtomicBoolean();
          JsPromptResult result =
              new JsPromptResult(
                  answer -> {
                    isAnswered.set(true);
                    page.hasDialog = false;
                    closeDialog(answer.getResult(), ((JsPromptResult) answer).getStringResult());
                  });
          JsDialogHelper dialog =
              new JsDialogHelper(
                  result, type, parts.length > 2 ? parts[2] : "", parts[0], event.optString("url"));
          if (page.chromeClient == null) {
            result.cancel();
          } else if (!dialog.invokeCallback(page.chromeClient, page.view)) {
            dialog.showDialog(page.view.getContext());
          }
          page.hasDialog = !isAnswered.get();
        });
  }

  private void closeDialog(boolean accepted, String text) {
    page.send("Page.handleJavaScriptDialog", "accept", accepted, "promptText", text);
  }

  private void log(String level, String text) {
    Logcat.add("main", level.equals("error") ? 'E' : 'I', "chromium", "[CONSOLE] " + text);
    WebChromeClient client = page.chromeClient;
    if (client != null) {
      ConsoleMessage message =
          new ConsoleMessage(
              text,
              String.valueOf(page.url),
              0,
              level.equals("error")
                  ? ConsoleMessage.MessageLevel.ERROR
                  : ConsoleMessage.MessageLevel.LOG);
      page.view.post(() -> client.onConsoleMessage(message));
    }
  }

  private static String describe(JSONArray values) {
    return IntStream.range(0, values.length())
        .mapToObj(values::optJSONObject)
        .filter(Objects::nonNull)
        .map(value -> value.optString("value", value.optString("description")))
        .collect(Collectors.joining(" "));
  }

  private static final class LoadError extends WebResourceError {
    @Override
    public int getErrorCode() {
      return WebViewClient.ERROR_HOST_LOOKUP;
    }

    @Override
    public CharSequence getDescription() {
      return "net::ERR_NAME_NOT_RESOLVED";
    }
  }
}

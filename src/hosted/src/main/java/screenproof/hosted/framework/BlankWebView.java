package screenproof.hosted.framework;

import android.view.ViewGroup;
import android.webkit.WebSettings;
import android.webkit.WebView;
import android.webkit.WebViewFactoryProvider;
import android.webkit.WebViewProvider;
import java.lang.reflect.Proxy;
import java.util.function.BiFunction;
import org.robolectric.fakes.RoboWebSettings;
import org.robolectric.util.ReflectionHelpers;
import screenproof.hosted.runtime.HostLimit;

/** Stands in for Chromium behind a {@code WebView}: it takes its place and shows nothing. */
final class BlankWebView {
  private BlankWebView() {}

  static WebViewFactoryProvider factory() {
    return proxy(
        WebViewFactoryProvider.class,
        (name, arguments) ->
            switch (name) {
              case "createWebView" -> provider((WebView.PrivateAccess) arguments[1]);
              case "getStatics" ->
                  proxy(
                      WebViewFactoryProvider.Statics.class,
                      (call, unused) ->
                          call.equals("getDefaultUserAgent")
                              ? System.getProperty("http.agent")
                              : null);
              default -> throw new HostLimit("the app uses WebView (" + name + ")", null);
            });
  }

  private static WebViewProvider provider(WebView.PrivateAccess view) {
    HostLimit.touch("WebView");
    WebSettings settings = new RoboWebSettings();
    WebViewProvider.ViewDelegate delegate =
        proxy(
            WebViewProvider.ViewDelegate.class,
            (name, arguments) -> {
              switch (name) {
                case "setFrame":
                  return view.super_setFrame(
                      (int) arguments[0],
                      (int) arguments[1],
                      (int) arguments[2],
                      (int) arguments[3]);
                case "setLayoutParams":
                  view.super_setLayoutParams((ViewGroup.LayoutParams) arguments[0]);
                  return null;
                default:
                  return null;
              }
            });
    return proxy(
        WebViewProvider.class,
        (name, arguments) ->
            switch (name) {
              case "getViewDelegate" -> delegate;
              case "getScrollDelegate" ->
                  proxy(WebViewProvider.ScrollDelegate.class, (call, unused) -> null);
              case "getSettings" -> settings;
              default -> null;
            });
  }

  /** A null answer becomes zero or false where the method returns a primitive. */
  private static <T> T proxy(Class<T> type, BiFunction<String, Object[], Object> answers) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> {
              Object answer = answers.apply(method.getName(), arguments);
              return answer != null
                  ? answer
                  : ReflectionHelpers.defaultValueForType(method.getReturnType().getName());
            }));
  }
}

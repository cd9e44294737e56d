package screenproof.hosted.web;

import android.os.Build;
import android.webkit.JavascriptInterface;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.json.JSONArray;
import org.json.JSONObject;
import screenproof.hosted.runtime.Logcat;

/** The objects that an app has added to its page, and the page's calls of them. */
final class JsInterfaces {
  /** The name of the binding that carries a call, and the text of the dialog that awaits it. */
  static final String CALL = "screenproofCall";

  /** The two come by different ways, a moment apart. */
  private static final long CALL_SECONDS = 5;

  final BlockingQueue<String> calls = new LinkedBlockingQueue<>();

  private final Page page;
  private final Map<String, Object> objects = new ConcurrentHashMap<>();

  JsInterfaces(Page page) {
    this.page = page;
  }

  /** As on a phone, the next page that loads gets it. */
  void add(String name, Object object) {
    objects.put(name, object);
    JSONArray methods = new JSONArray(methodsOf(object).map(Method::getName).distinct().toList());
    page.queue(
        () ->
            page.send(
                "Page.addScriptToEvaluateOnNewDocument",
                "source",
                "screenproofView.expose(" + JSONObject.quote(name) + ", " + methods + ")"));
  }

  void remove(String name) {
    if (objects.remove(name) != null) {
      page.queue(
          () ->
              page.send(
                  "Page.addScriptToEvaluateOnNewDocument",
                  "source",
                  "delete window[" + JSONObject.quote(name) + "]"));
    }
  }

  /** Returns the value or the error, as JSON. */
  String answerNextCall() {
    page.noteCall();
    try {
      JSONObject call =
          Chromium.parse(
              Objects.requireNonNullElse(calls.poll(CALL_SECONDS, TimeUnit.SECONDS), "{}"));
      Object object = objects.get(call.optString("name"));
      JSONArray words = call.optJSONArray("words");
      Method method =
          object == null
              ? null
              : methodsOf(object)
                  .filter(
                      one ->
                          one.getName().equals(call.optString("method"))
                              && one.getParameterCount() == words.length())
                  .findFirst()
                  .orElse(null);
      if (method == null) {
        return Chromium.json("error", "Method not found").toString();
      }
      method.setAccessible(true);
      Object value =
          method.invoke(
              object,
              IntStream.range(0, words.length())
                  .mapToObj(i -> convert(words.opt(i), method.getParameterTypes()[i]))
                  .toArray());
      boolean isPlain =
          value instanceof String || value instanceof Number || value instanceof Boolean;
      return Chromium.json("value", isPlain ? value : null).toString();
    } catch (ReflectiveOperationException | InterruptedException e) {
      Logcat.add("main", 'W', "System.err", String.valueOf(e.getCause()));
      return Chromium.json("error", "Java exception was raised during method invocation")
          .toString();
    }
  }

  private Stream<Method> methodsOf(Object object) {
    boolean needsAnnotation =
        page.view.getContext().getApplicationInfo().targetSdkVersion
            >= Build.VERSION_CODES.JELLY_BEAN_MR1;
    return Arrays.stream(object.getClass().getMethods())
        .filter(
            method ->
                needsAnnotation
                    ? method.isAnnotationPresent(JavascriptInterface.class)
                    : method.getDeclaringClass() != Object.class);
  }

  static Object convert(Object value, Class<?> type) {
    if (type.isArray() && value instanceof JSONArray items) {
      Object array = java.lang.reflect.Array.newInstance(type.getComponentType(), items.length());
      for (int i = 0; i < items.length(); i++) {
        java.lang.reflect.Array.set(array, i, convert(items.opt(i), type.getComponentType()));
      }
      return array;
    }
    Number number = value instanceof Number given ? given : 0;
    return switch (type.getName()) {
      case "java.lang.String" ->
          value == JSONObject.NULL
              ? null
              : value instanceof JSONObject || value instanceof JSONArray
                  ? "undefined"
                  : value.toString();
      case "boolean" -> Boolean.TRUE.equals(value);
      case "byte" -> number.byteValue();
      case "char" -> (char) number.intValue();
      case "short" -> number.shortValue();
      case "int" -> number.intValue();
      case "long" -> number.longValue();
      case "float" -> number.floatValue();
      case "double" -> number.doubleValue();
      default -> null;
    };
  }
}

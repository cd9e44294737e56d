package screenproof.hosted.web;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.robolectric.util.ReflectionHelpers;
import screenproof.hosted.runtime.HostLimit;

/** Implements a wide interface by an object that has only the methods that matter. */
final class Partial {
  private Partial() {}

  /** Any other method does nothing, and returns null, zero or false. */
  static <T> T of(Class<T> type, Object target) {
    Map<Method, Optional<Method>> known = new ConcurrentHashMap<>();
    return type.cast(
        java.lang.reflect.Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> {
              Method own =
                  known.computeIfAbsent(method, unused -> find(target, method)).orElse(null);
              if (own == null) {
                if (!method.getReturnType().isPrimitive()) {
                  HostLimit.noteNull("WebView." + method.getName());
                }
                return ReflectionHelpers.defaultValueForType(method.getReturnType().getName());
              }
              try {
                return own.invoke(target, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }

  private static Optional<Method> find(Object target, Method wanted) {
    return Arrays.stream(target.getClass().getDeclaredMethods())
        .filter(
            own ->
                own.getName().equals(wanted.getName())
                    && Arrays.equals(own.getParameterTypes(), wanted.getParameterTypes()))
        .filter(Method::trySetAccessible)
        .findFirst();
  }
}

package screenproof.hosted.runtime;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.robolectric.util.Util;

/** Cached access to the framework's private members. A missing member is a {@link HostLimit}. */
public final class Reflect {
  private static final ClassValue<Map<String, AccessibleObject>> MEMBERS =
      new ClassValue<>() {
        @Override
        protected Map<String, AccessibleObject> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Reflect() {}

  /** Loads a class without initialising it. */
  public static Class<?> type(String name) {
    try {
      return Class.forName(name, false, Reflect.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new HostLimit("no class " + name, e);
    }
  }

  public static <T> T get(Object object, String name) {
    return access(() -> field(object.getClass(), name).get(object));
  }

  public static <T> T getStatic(Class<?> type, String name) {
    return access(() -> field(type, name).get(null));
  }

  public static void set(Object object, String name, Object value) {
    put(field(object.getClass(), name), object, value);
  }

  public static void setStatic(Class<?> type, String name, Object value) {
    put(field(type, name), null, value);
  }

  /** Calls the method with this name and number of parameters. */
  public static <T> T call(Object object, String name, Object... arguments) {
    return access(
        () -> method(object.getClass(), name, arguments.length).invoke(object, arguments));
  }

  public static <T> T create(Class<T> type) {
    return access(
        () -> {
          Constructor<T> constructor = type.getDeclaredConstructor();
          constructor.setAccessible(true);
          return constructor.newInstance();
        });
  }

  private static void put(Field field, Object object, Object value) {
    access(
        () -> {
          field.set(object, value);
          return null;
        });
  }

  private interface Access {
    Object run() throws ReflectiveOperationException;
  }

  @SuppressWarnings("unchecked")
  private static <T> T access(Access access) {
    try {
      return (T) access.run();
    } catch (InvocationTargetException e) {
      throw Util.sneakyThrow(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new HostLimit(e.toString(), e);
    }
  }

  private static Field field(Class<?> type, String name) {
    return (Field)
        find(type, name, Class::getDeclaredFields, field -> field.getName().equals(name));
  }

  private static Method method(Class<?> type, String name, int parameters) {
    return (Method)
        find(
            type,
            name + "/" + parameters,
            Class::getDeclaredMethods,
            method -> method.getName().equals(name) && method.getParameterCount() == parameters);
  }

  private static <M extends AccessibleObject> AccessibleObject find(
      Class<?> start, String key, Function<Class<?>, M[]> members, Predicate<M> wanted) {
    return MEMBERS
        .get(start)
        .computeIfAbsent(
            key,
            unused -> {
              for (Class<?> type = start; type != null; type = type.getSuperclass()) {
                if (type.getClassLoader() instanceof ProcessLoader) {
                  continue;
                }
                for (M member : members.apply(type)) {
                  if (wanted.test(member)) {
                    member.setAccessible(true);
                    return member;
                  }
                }
              }
              throw new HostLimit("no member " + key + " in " + start.getName(), null);
            });
  }
}

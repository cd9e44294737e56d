package screenproof.hosted.dex;

import com.google.common.hash.Hashing;
import com.googlecode.d2j.DexLabel;
import com.googlecode.d2j.node.DexFileNode;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Hashes what a dex class says, whatever its place in the file, by walking dex2jar's nodes. */
final class ClassDigest {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
            Arrays.stream(owner.getDeclaredFields())
                .filter(
                    field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
                .sorted(Comparator.comparing(Field::getName))
                .forEach(fields::add);
          }
          return fields;
        }
      };

  private final StringBuilder text = new StringBuilder();
  private final Map<DexLabel, Integer> labels = new IdentityHashMap<>();

  private ClassDigest() {}

  static String of(DexFileNode classes) {
    try {
      ClassDigest digest = new ClassDigest();
      digest.add(classes.clzs);
      // Without the optimising compiler, SHA-256 would cost more than reading the class.
      return Hashing.murmur3_128()
          .hashBytes(digest.text.toString().getBytes(StandardCharsets.UTF_8))
          .toString();
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private void add(Object value) throws IllegalAccessException {
    if (value == null || value instanceof Enum || value instanceof Boolean) {
      text.append(value);
    } else if (value instanceof String string) {
      // The hash code tells apart lone surrogates, which UTF-8 cannot hold.
      text.append(string.length()).append(':').append(string).append(string.hashCode());
    } else if (value instanceof Character character) {
      text.append('C').append((int) character);
    } else if (value instanceof Number) {
      text.append(value.getClass().getName().charAt("java.lang.".length())).append(value);
    } else if (value instanceof DexLabel label) {
      text.append('L').append(labels.computeIfAbsent(label, unused -> labels.size()));
    } else if (value instanceof com.googlecode.d2j.Method
        || value instanceof com.googlecode.d2j.Field) {
      text.append(value);
    } else if (value instanceof Iterable<?> items) {
      for (Object item : items) {
        add(item);
      }
    } else if (value.getClass().isArray()) {
      for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
        add(java.lang.reflect.Array.get(value, i));
      }
    } else {
      text.append('{');
      for (Field field : FIELDS.get(value.getClass())) {
        add(field.get(value));
      }
    }
    text.append(';');
  }
}

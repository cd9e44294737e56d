package screenproof.hosted.dex;

import com.googlecode.d2j.DexLabel;
import com.googlecode.d2j.node.DexFileNode;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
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
      ByteBuffer bytes = ByteBuffer.allocate(digest.text.length() * Character.BYTES);
      bytes.asCharBuffer().put(digest.text.toString());
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes.array()));
    } catch (NoSuchAlgorithmException | IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private void add(Object value) throws IllegalAccessException {
    if (value == null || value instanceof Enum || value instanceof Boolean) {
      text.append(value);
    } else if (value instanceof String string) {
      text.append(string.length()).append(':').append(string);
    } else if (value instanceof Number || value instanceof Character) {
      text.append(value.getClass().getSimpleName().charAt(0)).append(value);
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

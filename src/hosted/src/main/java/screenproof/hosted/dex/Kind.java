package screenproof.hosted.dex;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What the JVM must know about a value and Dalvik does not say. A set of kinds is a bit mask: the
 * constant 0 is an int, a float and null until something uses it.
 */
enum Kind {
  // In the order of the JVM's families of opcodes.
  INT(Type.INT_TYPE, Opcodes.ICONST_0),
  LONG(Type.LONG_TYPE, Opcodes.LCONST_0),
  FLOAT(Type.FLOAT_TYPE, Opcodes.FCONST_0),
  DOUBLE(Type.DOUBLE_TYPE, Opcodes.DCONST_0),
  OBJECT(Type.getType(Object.class), Opcodes.ACONST_NULL);

  static final Kind[] ALL = values();

  /** Set beside OBJECT where it is known, since one opcode serves int[] and float[] alike. */
  static final int INTEGRAL_ARRAY = 1 << 5;

  static final int FLOATING_ARRAY = 1 << 6;

  final int bit = 1 << ordinal();
  final Type type;

  /** The opcode that pushes zero or null. */
  final int zero;

  Kind(Type type, int zero) {
    this.type = type;
    this.zero = zero;
  }

  boolean isIn(int kinds) {
    return (kinds & bit) != 0;
  }

  static Kind of(String descriptor) {
    return switch (descriptor.charAt(0)) {
      case 'J' -> LONG;
      case 'F' -> FLOAT;
      case 'D' -> DOUBLE;
      case 'L', '[' -> OBJECT;
      default -> INT;
    };
  }

  static int maskOf(String descriptor) {
    return switch (descriptor) {
      case "[I", "[J" -> OBJECT.bit | INTEGRAL_ARRAY;
      case "[F", "[D" -> OBJECT.bit | FLOATING_ARRAY;
      default -> of(descriptor).bit;
    };
  }
}

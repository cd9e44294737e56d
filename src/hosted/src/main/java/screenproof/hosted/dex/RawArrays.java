package screenproof.hosted.dex;

import java.lang.reflect.Array;

/** Dalvik's untyped array instructions, for converted code whose array's type is not known. */
public final class RawArrays {
  private RawArrays() {}

  public static int get32(Object array, int index) {
    return array instanceof float[] floats
        ? Float.floatToRawIntBits(floats[index])
        : ((int[]) array)[index];
  }

  public static long get64(Object array, int index) {
    return array instanceof double[] doubles
        ? Double.doubleToRawLongBits(doubles[index])
        : ((long[]) array)[index];
  }

  public static void put32(Object array, int index, int bits) {
    if (array instanceof float[] floats) {
      floats[index] = Float.intBitsToFloat(bits);
    } else {
      ((int[]) array)[index] = bits;
    }
  }

  public static void put64(Object array, int index, long bits) {
    if (array instanceof double[] doubles) {
      doubles[index] = Double.longBitsToDouble(bits);
    } else {
      ((long[]) array)[index] = bits;
    }
  }

  /** Fills from {@code index} on. An element takes {@code width} characters, low bits first. */
  public static void fill(Object array, int index, int width, String data) {
    for (int at = 0; at < data.length(); at += width, index++) {
      long bits = 0;
      for (int i = 0; i < width; i++) {
        bits |= (long) data.charAt(at + i) << (Character.SIZE * i);
      }
      if (width == 4) {
        put64(array, index, bits);
      } else if (width == 2) {
        put32(array, index, (int) bits);
      } else if (array instanceof char[] characters) {
        characters[index] = (char) bits;
      } else if (array instanceof short[] shorts) {
        shorts[index] = (short) bits;
      } else if (array instanceof boolean[] booleans) {
        booleans[index] = bits != 0;
      } else {
        Array.setByte(array, index, (byte) bits);
      }
    }
  }
}

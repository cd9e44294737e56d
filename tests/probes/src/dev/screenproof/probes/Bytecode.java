package dev.screenproof.probes;

import static dev.screenproof.probes.Logged.log;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Code whose Dalvik form leaves open what the JVM must be told. No operand is a constant. */
final class Bytecode {
  private Bytecode() {}

  static void run(int seven) {
    long big = (long) seven << 33;
    float half = seven / 14f;
    log(join(100 - seven, ~seven, -seven >>> 28, seven % 4, (byte) (seven * 40), ~big, big >> 32));
    log(join(half, -half * 3, (int) (half * 9), (double) big / 4, half < Float.NaN, (char) 65));
    arrays(seven);
    log(join(choose(seven), choose(seven + 1), choose(seven * 100), choose(0)));
    log(join(guarded(seven, null), guarded(0, "x"), guarded(seven, "x")));
    IntUnaryOperator add = value -> value + seven;
    log(join(add.applyAsInt(1), viaHandle(seven)));
  }

  private static void arrays(int seven) {
    // An element of an array of arrays has no declared type in Dalvik.
    float[][] floats = {{1.5f, 0, -2, 4}, {0, 0}};
    int[][] ints = {{1, 2, 3, 1 << 30}, {0, 0}};
    double[][] doubles = {{0.25, -8, 1e100}, {0, 0}};
    long[][] longs = {{1L << 40, -1, 3}, {0, 0}};
    floats[1][0] = floats[0][0];
    floats[1][1] = 2.5f;
    ints[1][0] = ints[0][3];
    ints[1][1] = 0x3f800000;
    doubles[1][0] = doubles[0][2];
    doubles[1][1] = doubles[0][0] * seven;
    longs[1][0] = longs[0][0];
    longs[1][1] = -5;
    log(Arrays.deepToString(new Object[] {floats[1], ints[1], doubles[1], longs[1]}));
    log(
        Arrays.deepToString(
            new Object[] {
              new byte[] {-1, 2, 3},
              new short[] {-300, 2, 3},
              new char[] {'a', '\u00fc', 'c'},
              new boolean[] {true, false, true},
              new int[seven - 6][2]
            }));
  }

  private static String choose(int key) {
    switch (key) {
      case 6:
      case 7:
        return "packed";
      case 8:
        return "next";
      default:
        break;
    }
    switch (key) {
      case -5000:
      case 700:
        return "sparse";
      default:
        return null;
    }
  }

  private static String guarded(int divisor, String text) {
    double stage = 0;
    try {
      synchronized (Bytecode.class) {
        stage = 1;
        stage += 14 / divisor;
        return text.concat("!");
      }
    } catch (ArithmeticException | NullPointerException e) {
      System.gc(); // The collector must understand this frame.
      return "caught@" + stage;
    }
  }

  private static Object viaHandle(int value) {
    try {
      return (long)
          MethodHandles.lookup()
              .findStatic(
                  Math.class, "max", MethodType.methodType(long.class, long.class, long.class))
              .invokeExact((long) value, 3L);
    } catch (Throwable e) {
      return e;
    }
  }

  private static String join(Object... values) {
    return Arrays.toString(values);
  }
}

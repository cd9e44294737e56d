package screenproof.hosted.runtime;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The native methods of the small libraries that AndroidX bundles, in Java. */
public final class NativeMethods {
  /** The classes whose native methods are here, under the same names. */
  public static final Set<String> OWNERS =
      Set.of(
          "androidx/datastore/core/NativeSharedCounter", "androidx/graphics/path/ConicConverter");

  static final Set<String> LIBRARIES =
      Set.of("libandroidx.graphics.path.so", "libdatastore_shared_counter.so");

  /** A conic becomes at most 32 quadratics, as in Skia. */
  private static final int MAX_HALVINGS = 5;

  private static final Map<Long, AtomicInteger> COUNTERS = new ConcurrentHashMap<>();
  private static final AtomicLong ADDRESSES = new AtomicLong();

  private NativeMethods() {}

  /** DataStore shares its counter between processes through a file. Here there is one process. */
  public static int nativeTruncateFile(int descriptor) {
    return 0;
  }

  public static long nativeCreateSharedCounter(int descriptor) {
    long address = ADDRESSES.incrementAndGet();
    COUNTERS.put(address, new AtomicInteger());
    return address;
  }

  public static int nativeGetCounterValue(long address) {
    return COUNTERS.get(address).get();
  }

  public static int nativeIncrementAndGetCounterValue(long address) {
    return COUNTERS.get(address).incrementAndGet();
  }

  /** Returns the number of quadratics, and writes them if they fit. They share their ends. */
  public static int internalConicToQuadratics(
      float[] conic, int offset, float[] out, float weight, float tolerance) {
    float[] points = Arrays.copyOfRange(conic, offset, offset + 6);
    double error =
        Math.abs((weight - 1) / (4 * (weight + 1)))
            * Math.hypot(
                points[0] - 2 * points[2] + points[4], points[1] - 2 * points[3] + points[5]);
    int halvings = 0;
    for (; halvings < MAX_HALVINGS && error > tolerance; halvings++) {
      error /= 4;
    }
    int count = 1 << halvings;
    if (out.length >= count * 4 + 2) {
      halve(points, weight, halvings, FloatBuffer.wrap(out).put(points, 0, 2));
    }
    return count;
  }

  private static void halve(float[] points, float weight, int times, FloatBuffer out) {
    if (times == 0) {
      out.put(points, 2, 4);
      return;
    }
    float[] first = points.clone();
    float[] second = points.clone();
    for (int axis = 0; axis < 2; axis++) {
      first[2 + axis] = (points[axis] + weight * points[2 + axis]) / (1 + weight);
      second[2 + axis] = (weight * points[2 + axis] + points[4 + axis]) / (1 + weight);
      first[4 + axis] = second[axis] = (first[2 + axis] + second[2 + axis]) / 2;
    }
    float halfWeight = (float) Math.sqrt((1 + weight) / 2);
    halve(first, halfWeight, times - 1, out);
    halve(second, halfWeight, times - 1, out);
  }
}

package androidx.datastore.core;

/** Declares what DataStore's class of this name does, to probe the host's stand-in. */
public final class NativeSharedCounter {
  public native long nativeCreateSharedCounter(int descriptor);

  public native int nativeGetCounterValue(long address);

  public native int nativeIncrementAndGetCounterValue(long address);
}

package screenproof.hosted.runtime;

/** The calls into the library that is preloaded into the device, {@code native/device}. */
public final class Kernel {
  private Kernel() {}

  /** Moves the time of day of the whole process. */
  static native void setClockAhead(long nanos);

  /** From now on, every thread and child process keeps to the limit. Returns an errno. */
  public static native int filterNetwork();

  static native void limitNetwork(boolean loopbackOnly, boolean mayLookUpNames);

  static native void admit(byte[] address);

  static native boolean wasNetworkUsed();

  /** Ends the connections that this process has made to any address. */
  static native void breakConnections();
}

package dev.screenproof.probes;

import static dev.screenproof.probes.Logged.log;

/** Probes of the app's own native code. */
final class NativeProbes {
  private NativeProbes() {}

  static boolean run(String name) {
    if (!name.startsWith("jni:")) {
      return false;
    }
    System.loadLibrary("probes");
    String[] words = name.split(":");
    switch (words[1]) {
      case "count":
        leaveThread();
        log("count=" + count(1.5));
        break;
      case "crash":
        write(8);
        break;
      case "open":
        log("errno=" + open(words[2]));
        break;
      default:
        log("loopback=" + connect(0x7f000001) + " multicast=" + connect(0xe0000001));
    }
    return true;
  }

  private static native double count(double step);

  private static native void write(long address);

  private static native void leaveThread();

  private static native int open(String path);

  private static native int connect(int host);
}

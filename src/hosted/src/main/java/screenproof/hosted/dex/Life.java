package screenproof.hosted.dex;

import screenproof.hosted.runtime.ProcessKilled;

/** Whether a process has died. Each {@link AppClassLoader} defines its own copy of this class. */
public final class Life {
  private static volatile boolean over;

  private Life() {}

  /** Every loop of the app calls this. */
  public static void check() {
    if (over) {
      throw new ProcessKilled();
    }
  }

  public static void end() {
    over = true;
  }
}

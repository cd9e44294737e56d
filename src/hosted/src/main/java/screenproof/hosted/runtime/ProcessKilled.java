package screenproof.hosted.runtime;

/** Unwinds a thread whose process has died. */
public final class ProcessKilled extends Error {
  private static final long serialVersionUID = 1;

  public ProcessKilled() {
    super("the process was killed");
  }
}

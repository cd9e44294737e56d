package screenproof.hosted.runtime;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Asks the operating system about threads that the JVM still reports as parked. */
final class HostThreads {
  private static final File TASKS = new File("/proc/self/task");

  /** Linux keeps this many characters of a thread's name. */
  private static final int NAME_LENGTH = 15;

  private HostThreads() {}

  /**
   * Whether one of these threads has been handed work and waits for a core. Without procfs, it
   * gives them a moment to start instead.
   */
  static boolean anyAboutToRun(List<Thread> threads) {
    if (threads.isEmpty()) {
      return false;
    }
    String[] ids = TASKS.list();
    if (ids == null) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
      return false;
    }
    Set<String> names = new HashSet<>();
    threads.forEach(
        thread ->
            names.add(
                thread.getName().substring(0, Math.min(NAME_LENGTH, thread.getName().length()))));
    byte[] buffer = new byte[64];
    for (String id : ids) {
      try (InputStream in = new FileInputStream(new File(TASKS, id + "/stat"))) {
        // "4711 (name) R ..."
        String stat = new String(buffer, 0, Math.max(0, in.read(buffer)), StandardCharsets.UTF_8);
        int end = stat.lastIndexOf(") R ");
        if (end > 0 && names.contains(stat.substring(stat.indexOf('(') + 1, end))) {
          return true;
        }
      } catch (IOException e) {
        continue; // The thread has ended.
      }
    }
    return false;
  }
}

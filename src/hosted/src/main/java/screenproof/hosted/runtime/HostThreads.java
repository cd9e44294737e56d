package screenproof.hosted.runtime;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Asks the operating system about threads that the JVM still reports as parked. */
final class HostThreads {
  private static final File TASKS = new File("/proc/self/task");

  /** Linux keeps this many characters of a thread's name. */
  private static final int NAME_LENGTH = 15;

  /** By the threads' ids. They are read many times a step, and opening one costs more than that. */
  private static final Map<String, RandomAccessFile> STATS = new HashMap<>();

  private HostThreads() {}

  /**
   * Whether one of these threads has been handed work and waits for a core. Without procfs, it
   * gives them a moment to start instead.
   */
  static synchronized boolean anyAboutToRun(List<Thread> threads) {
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
    Set<String> known = new HashSet<>(STATS.keySet());
    known.removeAll(Set.of(ids));
    known.forEach(HostThreads::forget);
    byte[] buffer = new byte[64];
    for (String id : ids) {
      try {
        if (!STATS.containsKey(id)) {
          STATS.put(id, new RandomAccessFile(new File(TASKS, id + "/stat"), "r"));
        }
        RandomAccessFile file = STATS.get(id);
        file.seek(0);
        // "4711 (name) R ..."
        String stat = new String(buffer, 0, Math.max(0, file.read(buffer)), StandardCharsets.UTF_8);
        int end = stat.lastIndexOf(") R ");
        if (end > 0 && names.contains(stat.substring(stat.indexOf('(') + 1, end))) {
          return true;
        }
      } catch (IOException e) {
        forget(id); // The thread has ended.
      }
    }
    return false;
  }

  private static void forget(String id) {
    try {
      com.google.common.io.Closeables.close(STATS.remove(id), false);
    } catch (IOException e) {
      return; // Nothing was written to it.
    }
  }
}

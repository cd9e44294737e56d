package screenproof.hosted.runtime;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** The device's log buffers: main, crash and events. Each keeps its newest lines. */
public final class Logcat {
  private static final int LINES_PER_BUFFER = 4000;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("MM-dd HH:mm:ss.SSS", Locale.ROOT);
  private static final ZoneId ZONE = ZoneId.systemDefault();

  private record Line(long order, String time, String text) {}

  private static final Map<String, Deque<Line>> BUFFERS = new HashMap<>();
  private static long count;
  private static volatile int pid;

  private Logcat() {}

  static void setPid(int newPid) {
    pid = newPid;
  }

  /** The time on the log's clock, which is the host's. */
  public static ZonedDateTime now() {
    return ZonedDateTime.now(ZONE).minus(VirtualClock.skipped());
  }

  public static synchronized void add(String buffer, char priority, String tag, String message) {
    Deque<Line> lines = BUFFERS.computeIfAbsent(buffer, unused -> new ArrayDeque<>());
    String time = TIME.format(now());
    String prefix =
        String.format(Locale.ROOT, "%s %5d %5d %c %-8s: ", time, pid, pid, priority, tag);
    for (String text : message.split("\n")) {
      if (lines.size() == LINES_PER_BUFFER) {
        lines.removeFirst();
      }
      lines.addLast(new Line(count++, time, prefix + text));
    }
  }

  /** The lines of some buffers in the threadtime format, from a time written the same way. */
  public static synchronized List<String> read(Predicate<String> buffers, String since) {
    return BUFFERS.entrySet().stream()
        .filter(buffer -> buffers.test(buffer.getKey()))
        .flatMap(buffer -> buffer.getValue().stream())
        .filter(line -> line.time().compareTo(since) >= 0)
        .sorted(Comparator.comparingLong(Line::order))
        .map(Line::text)
        .toList();
  }

  public static synchronized void clear() {
    BUFFERS.clear();
  }
}

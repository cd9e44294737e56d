package screenproof.hosted.runtime;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The native half of {@code MessageQueue}: blocking and waking, on the virtual clock. */
public final class Loopers {
  private static final class Poller {
    VirtualClock.Waiter waiter;
    boolean woken;
  }

  private static final Map<Long, Poller> POLLERS = new ConcurrentHashMap<>();
  private static final AtomicLong IDS = new AtomicLong();

  private Loopers() {}

  public static long create() {
    long id = IDS.incrementAndGet();
    POLLERS.put(id, new Poller());
    return id;
  }

  public static void destroy(long id) {
    POLLERS.remove(id);
  }

  public static void poll(long id, int timeoutMillis) {
    AppThreads.exitIfKilled();
    if (id == FrameworkState.mainQueueId()) {
      HeadStart.onMainThreadPoll();
    }
    if (timeoutMillis == 0) {
      return;
    }
    Poller poller = POLLERS.get(id);
    long deadline =
        timeoutMillis < 0
            ? VirtualClock.NEVER
            : TimeUnit.MILLISECONDS.toNanos(VirtualClock.uptimeMillis() + timeoutMillis);
    VirtualClock.Waiter waiter = new VirtualClock.Waiter(deadline);
    synchronized (poller) {
      if (poller.woken) {
        poller.woken = false;
        return;
      }
      poller.waiter = waiter;
    }
    // An interrupt does not end epoll_wait, but it would end every park.
    boolean interrupted = Thread.interrupted();
    try {
      waiter.park();
    } finally {
      synchronized (poller) {
        if (poller.waiter == waiter) {
          poller.waiter = null;
        }
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  public static void wake(long id) {
    Poller poller = POLLERS.get(id);
    if (poller == null) {
      return;
    }
    synchronized (poller) {
      if (poller.waiter == null) {
        poller.woken = true;
      } else {
        poller.waiter.signal();
      }
    }
  }

  public static boolean isPolling(long id) {
    Poller poller = POLLERS.get(id);
    if (poller == null) {
      return false;
    }
    synchronized (poller) {
      return poller.waiter != null && !poller.waiter.signalled;
    }
  }
}

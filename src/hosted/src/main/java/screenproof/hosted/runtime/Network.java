package screenproof.hosted.runtime;

import android.os.NetworkOnMainThreadException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Decides which hosts the app may reach, and remembers what it asked for. */
public final class Network {
  /** Takes a name or an address. Returns what to throw, or null if the JDK may go on. */
  public static final Function<Object, Exception> GATE = Network::check;

  /** Returns the name to give an address, or null if the JDK may look it up. */
  public static final Function<InetAddress, String> REVERSE_GATE = Network::nameWithoutLookup;

  /** Reading these needs no name server. */
  private static final Pattern LOCAL_NAME = Pattern.compile("|localhost|[0-9.]+|.*:.*");

  private static final String REFUSAL = " (the app is kept off the network)";

  /** An app that makes up names must not fill the memory. */
  private static final int MOST_REFUSED = 1000;

  private static final Set<String> REFUSED = new ConcurrentSkipListSet<>();

  private static volatile boolean loopbackOnly;
  private static volatile List<String> allowed = List.of();
  private static volatile boolean hasPermission;
  private static volatile boolean offline;
  private static volatile boolean isForbiddenOnMainThread;

  private Network() {}

  public static void limitToLoopback(boolean limit) {
    loopbackOnly = limit;
  }

  /** Forgets what happened. These hosts and their subdomains are reached beside loopback. */
  public static void begin(Collection<String> hosts) {
    allowed = hosts.stream().map(host -> host.toLowerCase(Locale.ROOT)).toList();
    Kernel.limitNetwork(loopbackOnly, !hosts.isEmpty());
    REFUSED.clear();
  }

  /** Offline, the app reaches no address, not even on loopback, and its connections break. */
  public static void setOffline(boolean isOffline) {
    offline = isOffline;
    if (isOffline) {
      Kernel.breakConnections();
    }
  }

  public static boolean isOffline() {
    return offline;
  }

  /** Whether the app that starts has the permission INTERNET. */
  public static void setPermitted(boolean permitted) {
    hasPermission = permitted;
  }

  /** What the main thread's {@code StrictMode} policy says. */
  public static void setForbiddenOnMainThread(boolean forbidden) {
    isForbiddenOnMainThread = forbidden;
  }

  /** Whether the app was let through to any address, also one on loopback. */
  public static boolean wasUsed() {
    return Kernel.wasNetworkUsed();
  }

  public static List<String> refused() {
    return List.copyOf(REFUSED);
  }

  /** Whether code outside the JVM may reach a host. If so, its addresses are let through. */
  public static boolean admitForNativeCode(String host) {
    if (!hasPermission || offline) {
      return false;
    }
    if (!loopbackOnly) {
      return true;
    }
    try {
      return Arrays.stream(InetAddress.getAllByName(host))
          .allMatch(address -> check(address) == null);
    } catch (UnknownHostException | NetworkOnMainThreadException e) {
      return false;
    }
  }

  private static Exception check(Object target) {
    if (target instanceof InetSocketAddress socket) {
      return check(socket.getAddress());
    }
    String name = target instanceof String text ? text : "";
    if (!(target instanceof InetAddress)
        && !name.equals("localhost")
        && LOCAL_NAME.matcher(name).matches()) {
      return null;
    }
    if (isForbiddenOnMainThread && AppProcess.isMainThread(Thread.currentThread())) {
      return new NetworkOnMainThreadException();
    }
    if (!(target instanceof InetAddress address)) {
      if (!hasPermission) {
        return new SecurityException("Permission denied (missing INTERNET permission?)");
      }
      return name.equals("localhost") || (!offline && admits(name))
          ? null
          : new UnknownHostException("Unable to resolve host \"" + name + "\"" + REFUSAL);
    }
    if (!hasPermission) {
      return new SocketException("socket failed: EPERM (Operation not permitted)");
    }
    if (offline) {
      return new ConnectException("Network is unreachable");
    }
    // An address that came from a look-up prints with its name, and asks nobody for it.
    String known = address.toString().split("/", -1)[0];
    if (!address.isLoopbackAddress()
        && !admits(known.isEmpty() ? address.getHostAddress() : known)) {
      return new ConnectException("Network is unreachable" + REFUSAL);
    }
    Kernel.admit(address.getAddress());
    return null;
  }

  private static boolean admits(String host) {
    String name = host.toLowerCase(Locale.ROOT);
    if (!loopbackOnly
        || allowed.stream().anyMatch(one -> name.equals(one) || name.endsWith("." + one))) {
      return true;
    }
    if (REFUSED.size() < MOST_REFUSED) {
      REFUSED.add(name.replaceAll("\\s", "_"));
    }
    return false;
  }

  private static String nameWithoutLookup(InetAddress address) {
    return loopbackOnly && !address.isLoopbackAddress() ? address.getHostAddress() : null;
  }
}

package screenproof.hosted.runtime;

import android.os.Handler;
import android.os.Looper;
import android.telephony.PhoneStateListener;
import android.telephony.TelephonyManager;
import java.security.GeneralSecurityException;
import java.security.Security;
import java.util.concurrent.TimeUnit;
import javax.crypto.Cipher;

/** Stands in for the JDK calls that must not reach the JVM from app code. */
public final class AppCalls {
  private AppCalls() {}

  public static void exit(int status) {
    AppThreads.exitIfKilled();
    AppProcess.exitCurrent();
    throw new ProcessKilled();
  }

  public static void exit(Runtime runtime, int status) {
    exit(status);
  }

  /** Android kills a process without running its hooks. */
  public static void addShutdownHook(Runtime runtime, Thread hook) {}

  public static void loadLibrary(Runtime runtime, String name) {
    NativeCode.load(name);
  }

  public static void loadLibrary(String name) {
    NativeCode.load(name);
  }

  /**
   * No call ever comes. A phone says so later, and with an empty number where Robolectric has null.
   */
  public static void listen(TelephonyManager manager, PhoneStateListener listener, int events) {
    if ((events & PhoneStateListener.LISTEN_CALL_STATE) != 0) {
      new Handler(Looper.getMainLooper())
          .post(() -> listener.onCallStateChanged(TelephonyManager.CALL_STATE_IDLE, ""));
    }
  }

  /** Android spells two paddings its own way. */
  public static Cipher cipher(String transformation) throws GeneralSecurityException {
    return Cipher.getInstance(
        transformation
            .replaceFirst("(?i)PKCS7Padding", "PKCS5Padding")
            .replaceFirst("(?i)^RSA/NONE/", "RSA/ECB/"));
  }

  /** Android's providers are not here, and the JDK's have the same ciphers. */
  public static Cipher cipher(String transformation, String provider)
      throws GeneralSecurityException {
    return Security.getProvider(provider) == null
        ? cipher(transformation)
        : Cipher.getInstance(transformation, provider);
  }

  public static void sleep(long millis) throws InterruptedException {
    long deadline = VirtualClock.after(TimeUnit.MILLISECONDS.toNanos(millis));
    do {
      new VirtualClock.Waiter(deadline).park();
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    } while (VirtualClock.now() < deadline);
  }

  public static void parkNanos(long nanos) {
    new VirtualClock.Waiter(VirtualClock.after(nanos)).park();
  }

  public static void parkNanos(Object blocker, long nanos) {
    parkNanos(nanos);
  }

  public static void unpark(Thread thread) {
    if (thread != null) {
      VirtualClock.signal(thread);
    }
  }

  /** Called by a method that could not be converted. */
  public static void unconvertible(String method) {
    throw new HostLimit("could not convert the method " + method + " to JVM code", null);
  }
}

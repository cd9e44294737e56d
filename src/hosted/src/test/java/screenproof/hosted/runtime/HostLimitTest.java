package screenproof.hosted.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class HostLimitTest {
  private static <T extends Throwable> T thrownIn(String className, T thrown) {
    thrown.setStackTrace(
        new StackTraceElement[] {new StackTraceElement(className, "run", null, 1)});
    return thrown;
  }

  @BeforeEach
  void beginStep() {
    HostLimit.beginStep();
  }

  @Test
  void aNullInTheAppsCodeIsTheApps() {
    assertNull(HostLimit.behind(thrownIn("com.example.Editor", new NullPointerException())));
  }

  @Test
  void aNullInAShadowIsTheHosts() {
    assertNotNull(
        HostLimit.behind(
            thrownIn("org.robolectric.shadows.ShadowPaint", new NullPointerException())));
  }

  @Test
  void aLimitIsFoundAmongTheCauses() {
    Throwable wrapped =
        new IllegalStateException(new RuntimeException(new HostLimit("no camera", null)));
    assertEquals("no camera", HostLimit.behind(wrapped));
  }

  @Test
  void aFailedInitialiserIsJudgedByItsCause() {
    Throwable cause = thrownIn("com.example.Config", new NumberFormatException());
    assertNull(HostLimit.behind(new ExceptionInInitializerError(cause)));
  }

  @Test
  void aMissingClassIsTheFaultOfWhoeverShouldBringIt() {
    assertNull(HostLimit.behind(new NoClassDefFoundError("com/example/Forgotten")));
    assertNotNull(HostLimit.behind(new NoClassDefFoundError("com/android/internal/util/Old")));
  }

  @Test
  void aNullFromAServiceExcusesOnlyTheClassThatGotIt() {
    HostLimit.noteAnswer(null, "com.example.Locator", "LocationManager.getProvider");
    assertNotNull(HostLimit.behind(thrownIn("com.example.Locator", new NullPointerException())));
    assertNull(HostLimit.behind(thrownIn("com.example.Editor", new NullPointerException())));
  }

  @Test
  void causesThatFormARingEnd() {
    Throwable first = new IllegalStateException();
    first.initCause(new IllegalArgumentException(first));
    assertNull(HostLimit.behind(first));
  }
}

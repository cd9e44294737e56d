package androidx.window.extensions;

import screenproof.hosted.server.SystemServer;

/**
 * The entry to the library that a foldable's maker ships, and that Jetpack WindowManager finds by
 * reflection. The names in these packages are Jetpack's contract, at vendor API level 1.
 */
public final class WindowExtensionsProvider {
  private WindowExtensionsProvider() {}

  public static WindowExtensions getWindowExtensions() {
    return () -> SystemServer.get().hinge;
  }
}

package screenproof.hosted.framework;

import android.os.FileObserver;
import java.io.IOException;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowFileObserver;
import screenproof.hosted.runtime.Logcat;

/** On a phone, watching a path that does not exist reports nothing and throws nothing. */
@Implements(FileObserver.class)
public final class QuietFileObserver extends ShadowFileObserver {
  @Override
  @Implementation
  protected synchronized void startWatching() {
    try {
      super.startWatching();
    } catch (IOException e) {
      Logcat.add("main", 'W', "FileObserver", e.toString());
    }
  }
}

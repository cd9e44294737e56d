package androidx.window.extensions;

import androidx.window.extensions.embedding.ActivityEmbeddingComponent;
import androidx.window.extensions.layout.WindowLayoutComponent;

/** What the device offers; null for a part that it lacks. */
public interface WindowExtensions {
  WindowLayoutComponent getWindowLayoutComponent();

  default ActivityEmbeddingComponent getActivityEmbeddingComponent() {
    return null;
  }

  default int getVendorApiLevel() {
    return 1;
  }
}

package androidx.window.extensions.embedding;

/** Activities side by side in one task. Jetpack links against the name before it learns of none. */
public interface ActivityEmbeddingComponent {}

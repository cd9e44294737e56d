package androidx.window.extensions.layout;

import java.util.List;

/** The features that cross one window. */
public record WindowLayoutInfo(List<DisplayFeature> getDisplayFeatures) {}

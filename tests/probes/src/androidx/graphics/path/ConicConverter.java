package androidx.graphics.path;

/** Declares what AndroidX's class of this name does, to probe the host's stand-in. */
public final class ConicConverter {
  public native int internalConicToQuadratics(
      float[] conic, int offset, float[] quadratics, float weight, float tolerance);
}

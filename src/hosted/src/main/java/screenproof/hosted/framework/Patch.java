package screenproof.hosted.framework;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class whose public static methods replace the framework methods of the same name.
 *
 * <p>The replacement of an instance method takes the receiver first. {@code Object} stands for any
 * reference type. A replacement that matches nothing fails the build.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Patch {
  /** The binary name of the framework class. */
  String value();

  /**
   * Marks a method that runs after the framework's, and not in its place. It takes the result
   * first, if there is one, and returns it.
   */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.METHOD)
  @interface After {}
}

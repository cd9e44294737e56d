package screenproof.hosted.framework;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.ZipInputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.robolectric.Shadows;
import org.robolectric.android.AndroidSdkShadowMatcher;
import org.robolectric.annotation.Implementation;
import org.robolectric.interceptors.AndroidInterceptors;
import org.robolectric.internal.bytecode.ClassDetails;
import org.robolectric.internal.bytecode.ClassInstrumentor;
import org.robolectric.internal.bytecode.ClassNodeProvider;
import org.robolectric.internal.bytecode.InstrumentationConfiguration;
import org.robolectric.internal.bytecode.Interceptors;
import org.robolectric.internal.bytecode.MethodRef;
import org.robolectric.internal.bytecode.ShadowInfo;
import org.robolectric.internal.bytecode.ShadowMap;
import screenproof.hosted.runtime.Reflect;

/**
 * Connects a framework class to its Robolectric shadow.
 *
 * <p>Robolectric's instrumentor routes every method through {@code invokedynamic}, which costs
 * about a millisecond on first use. The shadows never change here, so the methods that no shadow
 * touches get their direct calls back.
 */
final class ShadowLinker {
  /** Intercepted calls that a JDK has or that {@link LibcoreCalls} handles. */
  private static final Set<String> NOT_INTERCEPTED =
      Set.of(
          "arraycopy",
          "nanoTime",
          "currentTimeMillis",
          "refersTo",
          "trackActivity",
          "incrementExpectedActivityCount",
          "*");

  private final ShadowMap shadows = ShadowChoice.select();
  private final Set<String> shadowed = ShadowChoice.shadowedClasses();
  private final Set<String> namedByShadows = classesNamedByShadows();
  private final Set<String> intercepted = new HashSet<>();
  private final InstrumentationConfiguration configuration;
  private final ClassNodeProvider classes;

  ShadowLinker(Function<String, byte[]> resources) throws IOException {
    InstrumentationConfiguration.Builder builder =
        InstrumentationConfiguration.newBuilder()
            .addClassNameTranslation("java.nio.charset.Charsets", StandardCharsets.class.getName())
            .addClassNameTranslation("java.lang.UnsafeByteSequence", Object.class.getName())
            .addClassNameTranslation("java.util.jar.StrictJarFile", Object.class.getName())
            .addClassNameTranslation("sun.misc.Cleaner", "java.lang.ref.Cleaner$Cleanable");
    for (MethodRef method : new Interceptors(AndroidInterceptors.all()).getAllMethodRefs()) {
      if (!NOT_INTERCEPTED.contains(method.methodName)) {
        builder.addInterceptedMethod(method);
        intercepted.add(method.className.replace('.', '/') + "." + method.methodName);
      }
    }
    configuration = builder.build();
    classes =
        new ClassNodeProvider() {
          @Override
          protected byte[] getClassBytes(String name) throws ClassNotFoundException {
            byte[] bytes = resources.apply(name.replace('.', '/') + ".class");
            if (bytes == null) {
              throw new ClassNotFoundException(name);
            }
            return bytes;
          }
        };
  }

  /** Shadows count on every class being public. Returns whether this one had to be made so. */
  boolean publish(ClassNode type) {
    if (Modifier.isPublic(type.access) || !namedByShadows.contains(type.name)) {
      return false;
    }
    type.access |= Opcodes.ACC_PUBLIC;
    return true;
  }

  private static Set<String> classesNamedByShadows() throws IOException {
    Pattern name = Pattern.compile("(android|com.android|libcore|dalvik)[./][\\w./$]+");
    Set<String> names = new HashSet<>();
    try (ZipInputStream jar =
        new ZipInputStream(
            new BufferedInputStream(
                Shadows.class.getProtectionDomain().getCodeSource().getLocation().openStream()))) {
      while (jar.getNextEntry() != null) {
        name.matcher(new String(jar.readAllBytes(), StandardCharsets.ISO_8859_1))
            .results()
            .forEach(match -> names.add(match.group().replace('.', '/')));
      }
    }
    return names;
  }

  boolean isNeededFor(ClassNode type) {
    if (shadowed.contains(type.name.replace('/', '.').replace('$', '.'))) {
      return true;
    }
    for (MethodNode method : type.methods) {
      if (Modifier.isNative(method.access)) {
        return true;
      }
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof MethodInsnNode call
            && intercepted.contains(call.owner + "." + call.name)) {
          return true;
        }
      }
    }
    return false;
  }

  byte[] link(byte[] original) {
    ClassNode type = new ClassNode();
    new ClassReader(
            new ClassInstrumentor().instrument(new ClassDetails(original), configuration, classes))
        .accept(type, 0);
    ShadowInfo shadow = shadowOf(type.name.replace('/', '.'));
    Set<String> replaced;
    try {
      replaced = replacedMethods(shadow);
    } catch (NoClassDefFoundError e) {
      return original; // The shadow needs a later API level's classes, so it cannot be used.
    }
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof InvokeDynamicInsnNode call
            && Set.of("bootstrap", "bootstrapStatic").contains(call.bsm.getName())
            && call.bsm.getOwner().startsWith("org/robolectric/")
            && !replaced.contains(call.name)) {
          Handle target = (Handle) call.bsmArgs[0];
          boolean toNative =
              shadow != null && shadow.callNativeMethodsByDefault && !call.bsmArgs[1].equals(0);
          method.instructions.set(
              call,
              new MethodInsnNode(
                  target.getTag() == Opcodes.H_INVOKESTATIC
                      ? Opcodes.INVOKESTATIC
                      : Opcodes.INVOKESPECIAL,
                  target.getOwner(),
                  toNative ? "$$robo$$" + call.name + "$nativeBinding" : target.getName(),
                  target.getDesc(),
                  false));
        }
      }
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  private ShadowInfo shadowOf(String name) {
    if (!shadowed.contains(name.replace('$', '.'))) {
      return null;
    }
    return shadows.getShadowInfo(
        Reflect.type(name), new AndroidSdkShadowMatcher(ShadowChoice.API_LEVEL));
  }

  private static Set<String> replacedMethods(ShadowInfo shadow) {
    Set<String> names = new HashSet<>();
    for (Class<?> type = shadow == null ? Object.class : Reflect.type(shadow.shadowClassName);
        type != Object.class;
        type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        names.add(method.getName());
        Implementation implementation = method.getAnnotation(Implementation.class);
        if (implementation != null) {
          names.add(implementation.methodName());
        }
        org.robolectric.annotation.Filter filter =
            method.getAnnotation(org.robolectric.annotation.Filter.class);
        if (filter != null) {
          names.add(filter.methodName());
        }
      }
    }
    return names;
  }
}

package screenproof.hosted.framework;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes, at build time, the jar of framework classes that go before android-all on the class path:
 * those with a {@link Patch}, a shadow, native methods, or calls that only Android's libcore has.
 * Everything else, {@code View} and {@code ActivityThread} included, runs as shipped.
 */
public final class FrameworkPatcher {
  private static final Pattern CLIENT_CODE =
      Pattern.compile(
          "(android|dalvik|libcore|org/(kxml2|ccil|json|apache)|com/android/(?!server/))[^.]*\\.class");

  private final ZipFile framework;
  private final Map<String, Class<?>> patches = new HashMap<>();
  private final List<String> unmatched = new ArrayList<>();
  private final ShadowLinker linker;

  private FrameworkPatcher(ZipFile framework) throws IOException {
    this.framework = framework;
    this.linker = new ShadowLinker(this::read);
    for (Class<?> group :
        List.of(
            LooperPatches.class, ProcessPatches.class, DrawingPatches.class, SystemPatches.class)) {
      for (Class<?> patch : group.getDeclaredClasses()) {
        patches.put(patch.getAnnotation(Patch.class).value().replace('.', '/'), patch);
      }
    }
  }

  /** Takes the jar to write. */
  public static void main(String[] args) throws IOException {
    try (ZipFile framework = new ZipFile(Framework.jar().toFile());
        ZipOutputStream out =
            new ZipOutputStream(
                new BufferedOutputStream(Files.newOutputStream(Path.of(args[0]))))) {
      new FrameworkPatcher(framework).write(out);
    }
  }

  private void write(ZipOutputStream out) throws IOException {
    CompatChanges changes = new CompatChanges();
    for (ZipEntry entry : Collections.list(framework.entries())) {
      String name = entry.getName();
      if (name.endsWith("_compat_config.xml")) {
        changes.add(new String(read(name), StandardCharsets.UTF_8));
      } else if (CLIENT_CODE.matcher(name).matches()) {
        byte[] patched = patch(read(name));
        if (patched != null) {
          out.putNextEntry(new ZipEntry(name));
          out.write(patched);
        }
      }
    }
    unmatched.addAll(patches.keySet());
    if (!unmatched.isEmpty()) {
      throw new IllegalStateException("patches that match nothing: " + unmatched);
    }
    out.putNextEntry(new ZipEntry(CompatChanges.RESOURCE));
    changes.store(out);
  }

  private byte[] read(String name) {
    ZipEntry entry = framework.getEntry(name);
    try (InputStream in =
        entry != null
            ? framework.getInputStream(entry)
            : ClassLoader.getSystemResourceAsStream(name)) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns null for a class that needs no change. */
  private byte[] patch(byte[] original) {
    ClassNode type = new ClassNode();
    new ClassReader(original).accept(type, 0);
    boolean changed = LibcoreCalls.rewrite(type) | linker.publish(type);
    Class<?> patch = patches.remove(type.name);
    if (patch != null) {
      for (Method replacement : patch.getDeclaredMethods()) {
        if (Modifier.isPublic(replacement.getModifiers())) {
          replace(type, replacement);
        }
      }
      changed = true;
    }
    boolean linked = linker.isNeededFor(type);
    if (!changed && !linked) {
      return null;
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return linked ? linker.link(writer.toByteArray()) : writer.toByteArray();
  }

  private void replace(ClassNode type, Method replacement) {
    for (MethodNode method : type.methods) {
      List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(method.desc)));
      if (!Modifier.isStatic(method.access)) {
        parameters.add(0, Type.getObjectType(type.name));
      }
      boolean after = replacement.isAnnotationPresent(Patch.After.class);
      List<Type> passed = new ArrayList<>(parameters);
      if (after && Type.getReturnType(method.desc) != Type.VOID_TYPE) {
        passed.add(0, Type.getReturnType(method.desc));
      }
      if (!method.name.equals(replacement.getName()) || !accepts(replacement, passed)) {
        continue;
      }
      if (after) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
          if (instruction.getOpcode() >= Opcodes.IRETURN
              && instruction.getOpcode() <= Opcodes.RETURN) {
            method.instructions.insertBefore(instruction, call(replacement, parameters));
          }
        }
        return;
      }
      method.access &= ~Opcodes.ACC_NATIVE;
      method.instructions.clear();
      method.tryCatchBlocks.clear();
      method.localVariables = null;
      method.instructions.add(call(replacement, parameters));
      method.visitInsn(Type.getReturnType(method.desc).getOpcode(Opcodes.IRETURN));
      return;
    }
    unmatched.add(replacement.toString());
  }

  private static InsnList call(Method replacement, List<Type> parameters) {
    MethodNode code = new MethodNode();
    int slot = 0;
    for (Type parameter : parameters) {
      code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slot);
      slot += parameter.getSize();
    }
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        Type.getInternalName(replacement.getDeclaringClass()),
        replacement.getName(),
        Type.getMethodDescriptor(replacement),
        false);
    return code.instructions;
  }

  private static boolean accepts(Method replacement, List<Type> parameters) {
    Type[] wanted = Type.getArgumentTypes(replacement);
    return wanted.length == parameters.size()
        && IntStream.range(0, wanted.length)
            .allMatch(
                i ->
                    wanted[i].equals(parameters.get(i))
                        || (wanted[i].equals(Type.getType(Object.class))
                            && parameters.get(i).getSort() >= Type.ARRAY));
  }
}

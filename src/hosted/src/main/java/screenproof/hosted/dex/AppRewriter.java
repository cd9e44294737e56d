package screenproof.hosted.dex;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import screenproof.hosted.runtime.HeadStart;
import screenproof.hosted.runtime.HostLimit;
import screenproof.hosted.runtime.NativeMethods;

/**
 * Fits a converted class to this device: calls on interfaces get their flag, calls that would reach
 * the JVM's clock or end it are redirected, and each loop checks that its process still lives.
 */
final class AppRewriter extends MethodVisitor {
  /** The system's services, whose answers the host makes up. */
  private static final Pattern SERVICE_CALL =
      Pattern.compile(
          "android/(?!support/|arch/|preference/|content/res/|app/(Fragment|Loader)|view/)[\\w/]*(Manager|/BluetoothAdapter|/NfcAdapter|/Settings\\$\\w+)\\..*"
              + "|android/content/ContentResolver\\.(query|insert|open.*)|.*\\.getSystemService");

  private static final Remapper DEX_CLASSES =
      new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String name) {
          if (!name.startsWith("dalvik/system/")) {
            return name;
          }
          return name.endsWith("ClassLoader")
              ? Type.getInternalName(AppClassLoader.class)
              : name.endsWith("/DexFile") ? Type.getInternalName(DexListing.class) : name;
        }
      };

  /** Parts of the framework with nothing behind them here, by the start of their names. */
  private static final Map<String, String> LIMITS =
      Map.of(
          "android/speech/Recognizer", "speech recognition",
          "android/speech/SpeechRecognizer", "speech recognition",
          "android/media/audiofx/", "audio effects",
          "android/media/MediaCodec", "media codecs",
          "android/opengl/GL", "OpenGL",
          "android/opengl/EGL", "OpenGL");

  /** How the framework's threads, which outlive a process, hand it a late result. */
  private static final Pattern DELIVERY =
      Pattern.compile("run\\(\\)V|(handleMessage|onPostExecute|onProgressUpdate|onCancelled)\\(.*");

  private static final Map<String, Boolean> SYSTEM_INTERFACES = new ConcurrentHashMap<>();

  private final DexIndex dex;
  private final String className;
  private final String method;
  private final Set<Label> passed = new HashSet<>();

  private AppRewriter(MethodVisitor next, DexIndex dex, String className, String method) {
    super(Opcodes.ASM9, next);
    this.className = className;
    this.dex = dex;
    this.method = method;
  }

  /** Adds the methods that stay native to a list. */
  static byte[] rewrite(
      byte[] bytes, DexIndex dex, List<org.objectweb.asm.commons.Method> natives) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(
            Opcodes.ASM9,
            new String(bytes, StandardCharsets.ISO_8859_1).contains("dalvik/system/")
                ? new ClassRemapper(writer, DEX_CLASSES)
                : writer) {
          /** Static and default methods of interfaces need version 52. */
          @Override
          public void visit(
              int version,
              int access,
              String name,
              String signature,
              String parent,
              String[] interfaces) {
            super.visit(
                Opcodes.V1_8,
                Modifier.isInterface(access)
                    ? access & ~Opcodes.ACC_SUPER
                    : access | Opcodes.ACC_SUPER,
                name,
                signature,
                parent,
                interfaces);
          }

          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            if (Modifier.isNative(access) && NativeMethods.OWNERS.contains(reader.getClassName())) {
              forward(
                  super.visitMethod(
                      access & ~Opcodes.ACC_NATIVE, name, descriptor, signature, exceptions),
                  access,
                  name,
                  descriptor);
              return null;
            }
            if (Modifier.isNative(access)) {
              natives.add(new org.objectweb.asm.commons.Method(name, descriptor));
            }
            return new AppRewriter(
                super.visitMethod(access, name, descriptor, signature, exceptions),
                dex,
                reader.getClassName(),
                name + descriptor);
          }
        },
        0);
    return writer.toByteArray();
  }

  @Override
  public void visitCode() {
    super.visitCode();
    if (DELIVERY.matcher(method).matches()) {
      checkLife();
    }
    if (method.equals("run()V")) {
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, Type.getInternalName(HeadStart.class), "give", "()V", false);
    }
  }

  @Override
  public void visitLabel(Label label) {
    passed.add(label);
    super.visitLabel(label);
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    if (passed.contains(target)) {
      checkLife();
    }
    super.visitJumpInsn(opcode, target);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean onInterface) {
    Redirects.Target target = Redirects.of(owner, name, descriptor);
    if (target != null) {
      String receiver = opcode == Opcodes.INVOKESTATIC ? "" : "L" + owner + ";";
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          target.owner(),
          target.name(),
          "(" + receiver + descriptor.substring(1),
          false);
      return;
    }
    if (owner.startsWith("android/")) {
      nameLimit(owner);
    }
    if (name.equals("<init>")) {
      super.visitMethodInsn(
          opcode, dex.ownerOfConstructor(owner, descriptor), name, descriptor, false);
      return;
    }
    if (name.equals("start") && descriptor.equals("()V")) {
      checkLife(); // Some executors replace each thread that dies.
    }
    boolean unflagged = opcode == Opcodes.INVOKESTATIC || opcode == Opcodes.INVOKESPECIAL;
    super.visitMethodInsn(
        opcode, owner, name, descriptor, unflagged ? isInterface(owner) : onInterface);
    if (descriptor.endsWith(";")
        && (owner.startsWith("android/") || name.equals("getSystemService"))
        && SERVICE_CALL.matcher(owner + "." + name).matches()) {
      super.visitInsn(Opcodes.DUP);
      super.visitLdcInsn(className.replace('/', '.'));
      super.visitLdcInsn(owner.substring(owner.lastIndexOf('/') + 1) + "." + name);
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          Type.getInternalName(HostLimit.class),
          "noteAnswer",
          "(Ljava/lang/Object;Ljava/lang/String;Ljava/lang/String;)V",
          false);
    }
  }

  private void nameLimit(String owner) {
    LIMITS.forEach(
        (prefix, limit) -> {
          if (owner.startsWith(prefix)) {
            super.visitLdcInsn(limit);
            super.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                Type.getInternalName(HostLimit.class),
                "touch",
                "(Ljava/lang/String;)V",
                false);
          }
        });
  }

  @Override
  public void visitMaxs(int stack, int locals) {
    super.visitMaxs(stack + 3, locals); // For what HostLimit is told.
  }

  /** Gives a native method a body that calls its namesake in {@link NativeMethods}. */
  private static void forward(MethodVisitor method, int access, String name, String descriptor) {
    int slot = Modifier.isStatic(access) ? 0 : 1;
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      method.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slot);
      slot += parameter.getSize();
    }
    method.visitMethodInsn(
        Opcodes.INVOKESTATIC, Type.getInternalName(NativeMethods.class), name, descriptor, false);
    method.visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
    method.visitMaxs(slot + 1, slot);
  }

  private void checkLife() {
    super.visitMethodInsn(
        Opcodes.INVOKESTATIC, Type.getInternalName(Life.class), "check", "()V", false);
  }

  private boolean isInterface(String name) {
    if (dex.has(name)) {
      return dex.isInterface(name);
    }
    return SYSTEM_INTERFACES.computeIfAbsent(
        name,
        unused -> {
          try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
            // Only the header is read, and its layout is the same in every class file version.
            byte[] bytes = in == null ? null : in.readAllBytes();
            if (bytes == null) {
              return false;
            }
            bytes[7] = (byte) Opcodes.V1_8;
            return Modifier.isInterface(new ClassReader(bytes).getAccess());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}

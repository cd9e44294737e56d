package screenproof.hosted.dex;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.util.HashSet;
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
import screenproof.hosted.framework.DevicePaths;
import screenproof.hosted.runtime.AppCalls;
import screenproof.hosted.runtime.HeadStart;
import screenproof.hosted.runtime.HostLimit;
import screenproof.hosted.runtime.NativeMethods;
import screenproof.hosted.runtime.VirtualClock;

/**
 * Fits a converted class to this device: calls on interfaces get their flag, calls that would reach
 * the JVM's clock or end it are redirected, and each loop checks that its process still lives.
 */
final class AppRewriter extends MethodVisitor {
  private static final String CALLS = Type.getInternalName(AppCalls.class);
  private static final String CLOCK = Type.getInternalName(VirtualClock.class);
  private static final String LOCKS = "java/util/concurrent/locks/LockSupport.";

  private static final String CIPHER = "javax/crypto/Cipher.getInstance(Ljava/lang/String;";

  private record Target(String owner, String name) {}

  private static final Map<String, Target> REDIRECTS =
      Map.ofEntries(
          Map.entry("java/lang/System.nanoTime()J", new Target(CLOCK, "nanoTime")),
          Map.entry(
              "java/lang/System.currentTimeMillis()J", new Target(CLOCK, "currentTimeMillis")),
          Map.entry("java/lang/System.exit(I)V", new Target(CALLS, "exit")),
          Map.entry("java/lang/Runtime.exit(I)V", new Target(CALLS, "exit")),
          Map.entry("java/lang/Runtime.halt(I)V", new Target(CALLS, "exit")),
          Map.entry(
              "java/lang/Runtime.addShutdownHook(Ljava/lang/Thread;)V",
              new Target(CALLS, "addShutdownHook")),
          Map.entry(
              "java/lang/System.loadLibrary(Ljava/lang/String;)V",
              new Target(CALLS, "loadLibrary")),
          Map.entry("java/lang/System.load(Ljava/lang/String;)V", new Target(CALLS, "loadLibrary")),
          Map.entry(CIPHER + ")Ljavax/crypto/Cipher;", new Target(CALLS, "cipher")),
          Map.entry(
              CIPHER + "Ljava/lang/String;)Ljavax/crypto/Cipher;", new Target(CALLS, "cipher")),
          Map.entry("java/lang/Thread.sleep(J)V", new Target(CALLS, "sleep")),
          Map.entry(LOCKS + "parkNanos(J)V", new Target(CALLS, "parkNanos")),
          Map.entry(LOCKS + "parkNanos(Ljava/lang/Object;J)V", new Target(CALLS, "parkNanos")),
          Map.entry(LOCKS + "unpark(Ljava/lang/Thread;)V", new Target(CALLS, "unpark")));

  /** Calls whose first argument is a path, and that have at most one more. */
  private static final Pattern TAKES_PATH =
      Pattern.compile(
          "java/(io/(File(InputStream|OutputStream|Reader|Writer)?|RandomAccessFile|Print(Writer|Stream))|util/zip/ZipFile)\\.<init>"
              + "|java/nio/file/(Paths\\.get|Path\\.of)");

  /** Parts of the framework with nothing behind them here, by the start of their names. */
  private static final Map<String, String> LIMITS =
      Map.of(
          "android/speech/Recognizer", "speech recognition",
          "android/speech/SpeechRecognizer", "speech recognition",
          "android/media/audiofx/", "audio effects",
          "android/media/MediaCodec", "media codecs",
          "android/opengl/GL", "OpenGL",
          "android/opengl/EGL", "OpenGL");

  private static final Map<String, Boolean> SYSTEM_INTERFACES = new ConcurrentHashMap<>();

  private final DexIndex dex;
  private final boolean isTask;
  private final Set<Label> passed = new HashSet<>();

  private AppRewriter(MethodVisitor next, DexIndex dex, boolean isTask) {
    super(Opcodes.ASM9, next);
    this.dex = dex;
    this.isTask = isTask;
  }

  static byte[] rewrite(byte[] bytes, DexIndex dex) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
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
            return new AppRewriter(
                super.visitMethod(access, name, descriptor, signature, exceptions),
                dex,
                name.equals("run") && descriptor.equals("()V"));
          }
        },
        0);
    return writer.toByteArray();
  }

  @Override
  public void visitCode() {
    super.visitCode();
    if (isTask) {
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
    Target target =
        owner.startsWith("java") ? REDIRECTS.get(owner + "." + name + descriptor) : null;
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
    if (owner.startsWith("java/")
        && descriptor.startsWith("(Ljava/lang/String;")
        && TAKES_PATH.matcher(owner + "." + name).matches()) {
      confinePath(Type.getArgumentTypes(descriptor).length);
    }
    if (owner.startsWith("android/")) {
      nameLimit(owner);
    }
    if (name.equals("start") && descriptor.equals("()V")) {
      checkLife(); // Some executors replace each thread that dies.
    }
    boolean unflagged =
        opcode == Opcodes.INVOKESTATIC
            || (opcode == Opcodes.INVOKESPECIAL && !name.equals("<init>"));
    super.visitMethodInsn(
        opcode, owner, name, descriptor, unflagged ? isInterface(owner) : onInterface);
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
    super.visitMaxs(stack + 1, locals); // For a limit's name.
  }

  private void confinePath(int arguments) {
    if (arguments > 2) {
      return;
    }
    super.visitInsn(arguments == 2 ? Opcodes.SWAP : Opcodes.NOP);
    DevicePaths.confineTopOfStack(mv);
    super.visitInsn(arguments == 2 ? Opcodes.SWAP : Opcodes.NOP);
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

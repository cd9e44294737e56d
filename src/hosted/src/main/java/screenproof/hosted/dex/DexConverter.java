package screenproof.hosted.dex;

import com.googlecode.d2j.DexConstants;
import com.googlecode.d2j.dex.Dex2Asm;
import com.googlecode.d2j.node.DexFileNode;
import com.googlecode.d2j.node.DexMethodNode;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import screenproof.hosted.runtime.AppCalls;

/** Converts one class: its outline with dex2jar, and its code with {@link MethodTranslator}. */
final class DexConverter extends Dex2Asm {
  /** Part of the cache's path. Raise it whenever the output changes. */
  static final int VERSION = 3;

  /** Methods, by name and descriptor, that pass the JVM's 64 KB. */
  private final Set<String> tooLarge = new HashSet<>();

  /** Converts the first class; the others tell how it is nested. */
  byte[] convert(DexFileNode family) {
    while (true) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      // This gives class version 50; from 51 on, ASM sizes the stack from frames, and there are
      // none.
      convertClass(
          DexConstants.DEX_035, family.clzs.get(0), name -> writer, collectClzInfo(family));
      writer.visitSource(
          Objects.requireNonNullElse(family.clzs.get(0).source, "Unknown Source"), null);
      try {
        return writer.toByteArray();
      } catch (MethodTooLargeException e) {
        if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) {
          throw e;
        }
      }
    }
  }

  @Override
  public void convertCode(DexMethodNode method, MethodVisitor out, ClzCtx context) {
    MethodTranslator translator;
    try {
      if (tooLarge.contains(method.method.getName() + method.method.getDesc())) {
        throw new IllegalArgumentException("too large for a JVM");
      }
      translator = new MethodTranslator(method);
    } catch (RuntimeException e) {
      out.visitLdcInsn(method.method + " (" + e + ")");
      out.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          Type.getInternalName(AppCalls.class),
          "unconvertible",
          "(Ljava/lang/String;)V",
          false);
      out.visitInsn(Opcodes.ACONST_NULL);
      out.visitInsn(Opcodes.ATHROW);
      out.visitMaxs(0, 0);
      return;
    }
    translator.write(out);
    out.visitMaxs(0, 0);
  }
}

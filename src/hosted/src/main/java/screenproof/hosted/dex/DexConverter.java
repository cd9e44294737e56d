package screenproof.hosted.dex;

import com.googlecode.d2j.DexConstants;
import com.googlecode.d2j.Method;
import com.googlecode.d2j.dex.Dex2Asm;
import com.googlecode.d2j.node.DexDebugNode;
import com.googlecode.d2j.node.DexFileNode;
import com.googlecode.d2j.node.DexMethodNode;
import com.googlecode.dex2jar.ir.IrMethod;
import com.googlecode.dex2jar.ir.expr.InvokeExpr;
import com.googlecode.dex2jar.ir.expr.NewExpr;
import com.googlecode.dex2jar.ir.expr.PhiExpr;
import com.googlecode.dex2jar.ir.expr.Value;
import com.googlecode.dex2jar.ir.stmt.LabelStmt;
import com.googlecode.dex2jar.ir.stmt.Stmt;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import screenproof.hosted.runtime.AppCalls;

/**
 * Converts one class with dex2jar.
 *
 * <p>R8 inlines constructors, so {@code new-instance Foo} may be followed by the constructor of one
 * of Foo's superclasses. dex2jar would allocate the superclass. Both types are carried through it
 * in one name and split again afterwards; the JVM runs the result only with verification off.
 */
final class DexConverter extends Dex2Asm {
  /** Part of the cache's path. Raise it whenever the output changes. */
  static final int VERSION = 2;

  private static final String VIA = "$$via$$";

  /** Converts the first class; the others tell how it is nested. */
  byte[] convert(DexFileNode family) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    // This gives class version 50; from 51 on, ASM sizes the stack from frames, and there are none.
    convertClass(DexConstants.DEX_035, family.clzs.get(0), name -> writer, collectClzInfo(family));
    writer.visitSource(
        Objects.requireNonNullElse(family.clzs.get(0).source, "Unknown Source"), null);
    return writer.toByteArray();
  }

  @Override
  public void convertCode(DexMethodNode method, MethodVisitor out, ClzCtx context) {
    if (method.codeNode.debugNode != null) {
      // Line numbers stay, for stack traces.
      method.codeNode.debugNode.debugNodes.removeIf(
          node -> !(node instanceof DexDebugNode.DexDebugOpNode.LineNumber));
    }
    MethodNode code =
        new MethodNode(method.access, method.method.getName(), method.method.getDesc(), null, null);
    try {
      super.convertCode(method, code, context);
      splitTypes(code);
    } catch (RuntimeException e) {
      code =
          new MethodNode(
              method.access, method.method.getName(), method.method.getDesc(), null, null);
      code.visitLdcInsn(method.method + " (" + e + ")");
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          Type.getInternalName(AppCalls.class),
          "unconvertible",
          "(Ljava/lang/String;)V",
          false);
      code.visitInsn(Opcodes.ACONST_NULL);
      code.visitInsn(Opcodes.ATHROW);
    }
    code.tryCatchBlocks.forEach(block -> block.accept(out));
    code.instructions.accept(out);
    out.visitMaxs(0, 0);
  }

  /** dex2jar's own passes in its order, with the joining of types before constructors are fused. */
  @Override
  public void optimize(IrMethod method) {
    T_CLEAN_LABEL.transform(method);
    simplify(method);
    T_ZERO.transform(method);
    if (T_NPE.transformReportChanged(method)) {
      simplify(method);
    }
    joinTypes(method);
    T_NEW.transform(method);
    T_FILL_ARRAY.transform(method);
    T_AGG.transform(method);
    T_MULTI_ARRAY.transform(method);
    T_VOID_INVOKE.transform(method);
    simplify(method);
    T_TYPE.transform(method);
    T_UNSSA.transform(method);
    T_IR_2_J_REG_ASSIGN.transform(method);
    T_TRIM_EX.transform(method);
  }

  private static void simplify(IrMethod method) {
    T_DEAD_CODE.transform(method);
    T_REMOVE_LOCAL.transform(method);
    T_REMOVE_CONST.transform(method);
  }

  /** The method is in SSA form here, so each local has one definition. */
  private static void joinTypes(IrMethod method) {
    Map<Value, Value> definitions = new IdentityHashMap<>();
    List<InvokeExpr> constructors = new ArrayList<>();
    for (Stmt statement : method.stmts) {
      Value value = null;
      if (statement instanceof LabelStmt label && label.phis != null) {
        label.phis.forEach(phi -> definitions.put(phi.getOp1(), phi.getOp2()));
      } else if (statement.st == Stmt.ST.ASSIGN) {
        value = statement.getOp2();
        definitions.put(statement.getOp1(), value);
      } else if (statement.st == Stmt.ST.VOID_INVOKE) {
        value = statement.getOp();
      }
      if (value instanceof InvokeExpr call
          && call.vt == Value.VT.INVOKE_SPECIAL
          && call.getName().equals("<init>")) {
        constructors.add(call);
      }
    }
    for (InvokeExpr call : constructors) {
      String allocated =
          allocatedType(
              call.getOps()[0], definitions, Collections.newSetFromMap(new IdentityHashMap<>()));
      if (allocated != null && !allocated.equals(call.getOwner())) {
        String joined =
            allocated.substring(0, allocated.length() - 1) + VIA + call.getOwner().substring(1);
        call.method = new Method(joined, "<init>", call.method.getProto());
      }
    }
  }

  private static String allocatedType(Value value, Map<Value, Value> definitions, Set<Value> seen) {
    if (value == null || !seen.add(value)) {
      return null;
    }
    if (value instanceof NewExpr allocation) {
      return allocation.type;
    }
    if (value instanceof PhiExpr) {
      return Arrays.stream(value.getOps())
          .map(operand -> allocatedType(operand, definitions, seen))
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(null);
    }
    return allocatedType(definitions.get(value), definitions, seen);
  }

  private static void splitTypes(MethodNode code) {
    for (AbstractInsnNode instruction : code.instructions) {
      if (instruction instanceof TypeInsnNode type && type.desc.contains(VIA)) {
        type.desc = type.desc.substring(0, type.desc.indexOf(VIA));
      } else if (instruction instanceof MethodInsnNode call && call.owner.contains(VIA)) {
        call.owner = call.owner.substring(call.owner.indexOf(VIA) + VIA.length());
      }
    }
  }
}

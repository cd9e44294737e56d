package screenproof.hosted.dex;

import com.googlecode.d2j.CallSite;
import com.googlecode.d2j.DexLabel;
import com.googlecode.d2j.Field;
import com.googlecode.d2j.Method;
import com.googlecode.d2j.Proto;
import com.googlecode.d2j.dex.Dex2Asm;
import com.googlecode.d2j.reader.Op;
import com.googlecode.d2j.visitors.DexCodeVisitor;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.InstructionAdapter;

/** Turns a method's Dalvik code into {@link Instruction}s, one for one. */
final class Instructions extends DexCodeVisitor {
  private static final int NONE = Instruction.NO_REGISTER;
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final int NULL = Kind.OBJECT.bit | Kind.INTEGRAL_ARRAY | Kind.FLOATING_ARRAY;

  final List<Instruction> list = new ArrayList<>();

  private final Map<DexLabel, Integer> positions = new IdentityHashMap<>();

  private final Kind returned;

  Instructions(Method method) {
    returned = Kind.of(method.getReturnType());
  }

  /** The index of the instruction that follows a label. Labels at the end may be left out. */
  int positionOf(DexLabel label) {
    return positions.getOrDefault(label, list.size());
  }

  @Override
  public void visitLabel(DexLabel label) {
    positions.put(label, list.size());
  }

  @Override
  public void visitStmt0R(Op op) {
    if (op == Op.RETURN_VOID) {
      add(op, frame -> frame.out().visitInsn(Opcodes.RETURN));
    } else if (op != Op.NOP) {
      throw new IllegalArgumentException("an unknown instruction");
    }
  }

  @Override
  public void visitStmt1R(Op op, int register) {
    switch (op) {
      case MOVE_RESULT, MOVE_RESULT_WIDE, MOVE_RESULT_OBJECT ->
          list.get(list.size() - 1).target = register;
      case MOVE_EXCEPTION -> add(op, register, OBJECT, frame -> {});
      case MONITOR_ENTER -> consume(op, register, Kind.OBJECT, Opcodes.MONITORENTER);
      case MONITOR_EXIT -> consume(op, register, Kind.OBJECT, Opcodes.MONITOREXIT);
      case THROW -> consume(op, register, Kind.OBJECT, Opcodes.ATHROW);
      default -> consume(op, register, returned, returned.type.getOpcode(Opcodes.IRETURN));
    }
  }

  @Override
  public void visitStmt2R(Op op, int a, int b) {
    Arithmetic arithmetic = Arithmetic.of(op);
    if (op == Op.ARRAY_LENGTH) {
      compute(op, new Arithmetic(Opcodes.ARRAYLENGTH, Kind.INT, Kind.OBJECT, null), a, b, NONE);
    } else if (op == Op.NOT_INT || op == Op.NOT_LONG) {
      visitStmt2R1N(op, a, b, -1);
    } else if (arithmetic == null) {
      move(op, a, b);
    } else {
      compute(op, arithmetic, a, arithmetic.right() == null ? b : a, b);
    }
  }

  @Override
  public void visitStmt3R(Op op, int a, int b, int c) {
    Arithmetic arithmetic = Arithmetic.of(op);
    if (arithmetic == null) {
      list.add(ArrayInstructions.access(op, a, b, c));
    } else {
      compute(op, arithmetic, a, b, c);
    }
  }

  @Override
  public void visitStmt2R1N(Op op, int target, int source, int literal) {
    Arithmetic arithmetic = Arithmetic.of(op);
    Kind kind = arithmetic.result();
    add(
        op,
        target,
        kind.type.getDescriptor(),
        frame -> {
          frame.load(source, kind);
          push(frame.out(), kind, literal);
          if (op == Op.RSUB_INT || op == Op.RSUB_INT_LIT8) {
            frame.out().visitInsn(Opcodes.SWAP);
          }
          frame.out().visitInsn(arithmetic.opcode());
        });
  }

  @Override
  public void visitConstStmt(Op op, int target, Object value) {
    if (!(value instanceof Number number)) {
      Object constant = Dex2Asm.convertConstantValue(value);
      add(op, target, OBJECT, frame -> frame.out().visitLdcInsn(constant));
      return;
    }
    long bits = number.longValue();
    int kinds =
        value instanceof Long
            ? Kind.LONG.bit | Kind.DOUBLE.bit
            : Kind.INT.bit | Kind.FLOAT.bit | (bits == 0 ? NULL : 0);
    Consumer<Instruction.Frame> body =
        frame -> {
          for (Kind kind : Kind.ALL) {
            if (kind.isIn(frame.wanted())) {
              push(frame.out(), kind, bits);
              frame.store(kind);
            }
          }
        };
    list.add(new Instruction(op, target, unused -> kinds, body));
  }

  @Override
  public void visitTypeStmt(Op op, int a, int b, String type) {
    if (op == Op.NEW_ARRAY) {
      list.add(ArrayInstructions.create(op, a, b, type));
      return;
    }
    int opcode =
        op == Op.NEW_INSTANCE
            ? Opcodes.NEW
            : op == Op.CHECK_CAST ? Opcodes.CHECKCAST : Opcodes.INSTANCEOF;
    String name = nameOf(type);
    add(
        op,
        a,
        op == Op.INSTANCE_OF ? "Z" : type,
        frame -> {
          if (op != Op.NEW_INSTANCE) {
            frame.load(op == Op.CHECK_CAST ? a : b, Kind.OBJECT);
          }
          frame.out().visitTypeInsn(opcode, name);
        });
  }

  @Override
  public void visitFilledNewArrayStmt(Op op, int[] elements, String type) {
    list.add(ArrayInstructions.createFrom(op, elements, type));
  }

  @Override
  public void visitFillArrayDataStmt(Op op, int array, Object values) {
    list.add(ArrayInstructions.fill(op, array, values));
  }

  @Override
  public void visitFieldStmt(Op op, int value, int object, Field field) {
    boolean isStatic = op.opcode >= Op.SGET.opcode;
    boolean writes = op.opcode >= (isStatic ? Op.SPUT : Op.IPUT).opcode;
    int opcode = (isStatic ? Opcodes.GETSTATIC : Opcodes.GETFIELD) + (writes ? 1 : 0);
    String owner = nameOf(field.getOwner());
    add(
        op,
        writes ? NONE : value,
        writes ? "V" : field.getType(),
        frame -> {
          if (!isStatic) {
            frame.load(object, Kind.OBJECT);
          }
          if (writes) {
            frame.load(value, Kind.of(field.getType()));
          }
          frame.out().visitFieldInsn(opcode, owner, field.getName(), field.getType());
        });
  }

  @Override
  public void visitMethodStmt(Op op, int[] registers, Method method) {
    visitMethodStmt(op, registers, method, method.getProto());
  }

  @Override
  public void visitMethodStmt(Op op, int[] registers, Method method, Proto proto) {
    int opcode =
        switch (op) {
          case INVOKE_STATIC, INVOKE_STATIC_RANGE -> Opcodes.INVOKESTATIC;
          case INVOKE_INTERFACE, INVOKE_INTERFACE_RANGE -> Opcodes.INVOKEINTERFACE;
          case INVOKE_DIRECT, INVOKE_DIRECT_RANGE, INVOKE_SUPER, INVOKE_SUPER_RANGE ->
              Opcodes.INVOKESPECIAL;
          default -> Opcodes.INVOKEVIRTUAL;
        };
    String owner = nameOf(method.getOwner());
    boolean onInterface = opcode == Opcodes.INVOKEINTERFACE;
    call(
        op,
        registers,
        opcode != Opcodes.INVOKESTATIC,
        proto,
        out -> out.visitMethodInsn(opcode, owner, method.getName(), proto.getDesc(), onInterface));
  }

  @Override
  public void visitMethodStmt(Op op, int[] registers, CallSite site) {
    call(
        op,
        registers,
        false,
        site.getMethodProto(),
        out ->
            out.visitInvokeDynamicInsn(
                site.getMethodName(),
                site.getMethodProto().getDesc(),
                (Handle) Dex2Asm.convertConstantValue(site.getBootstrapMethodHandler()),
                Dex2Asm.convertConstantValues(site.getExtraArguments())));
  }

  @Override
  public void visitJumpStmt(Op op, int a, int b, DexLabel to) {
    if (!op.canContinue()) {
      add(op, frame -> frame.out().visitJumpInsn(Opcodes.GOTO, frame.label(to)), to);
      return;
    }
    boolean withZero = op.opcode >= Op.IF_EQZ.opcode;
    // Both sets list their conditions in one order, equal and unequal first.
    int condition = op.opcode - (withZero ? Op.IF_EQZ : Op.IF_EQ).opcode;
    add(
        op,
        frame -> {
          int kinds = frame.kindsOf(a) & frame.kindsOf(withZero ? a : b);
          Kind kind = Kind.INT.isIn(kinds) ? Kind.INT : Kind.OBJECT;
          frame.load(a, kind);
          int first = kind == Kind.INT ? Opcodes.IFEQ : Opcodes.IFNULL;
          if (!withZero) {
            frame.load(b, kind);
            first = kind == Kind.INT ? Opcodes.IF_ICMPEQ : Opcodes.IF_ACMPEQ;
          }
          frame.out().visitJumpInsn(first + condition, frame.label(to));
        },
        to);
  }

  @Override
  public void visitPackedSwitchStmt(Op op, int register, int first, DexLabel[] targets) {
    int[] keys = new int[targets.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = first + i;
    }
    visitSparseSwitchStmt(op, register, keys, targets);
  }

  @Override
  public void visitSparseSwitchStmt(Op op, int register, int[] keys, DexLabel[] targets) {
    add(
        op,
        frame -> {
          Label[] labels = new Label[targets.length];
          for (int i = 0; i < labels.length; i++) {
            labels[i] = frame.label(targets[i]);
          }
          Label otherwise = new Label();
          frame.load(register, Kind.INT);
          if (op == Op.PACKED_SWITCH && keys.length > 0) {
            frame.out().visitTableSwitchInsn(keys[0], keys[keys.length - 1], otherwise, labels);
          } else {
            frame.out().visitLookupSwitchInsn(otherwise, keys, labels);
          }
          frame.out().visitLabel(otherwise);
        },
        targets);
  }

  private void move(Op op, int target, int source) {
    Consumer<Instruction.Frame> body =
        frame -> {
          for (Kind kind : Kind.ALL) {
            if (kind.isIn(frame.wanted())) {
              frame.load(source, kind);
              frame.store(kind);
            }
          }
        };
    list.add(new Instruction(op, target, kinds -> kinds[source], body));
  }

  private void compute(Op op, Arithmetic arithmetic, int target, int left, int right) {
    add(
        op,
        target,
        arithmetic.result().type.getDescriptor(),
        frame -> {
          frame.load(left, arithmetic.left());
          if (arithmetic.right() != null) {
            frame.load(right, arithmetic.right());
          }
          frame.out().visitInsn(arithmetic.opcode());
        });
  }

  private void consume(Op op, int register, Kind kind, int opcode) {
    add(
        op,
        frame -> {
          frame.load(register, kind);
          frame.out().visitInsn(opcode);
        });
  }

  private void call(
      Op op, int[] registers, boolean hasReceiver, Proto proto, Consumer<MethodVisitor> invoke) {
    add(
        op,
        NONE,
        proto.getReturnType(),
        frame -> {
          int next = 0;
          if (hasReceiver) {
            frame.load(registers[next++], Kind.OBJECT);
          }
          for (String parameter : proto.getParameterTypes()) {
            Kind kind = Kind.of(parameter);
            frame.load(registers[next], kind);
            next += kind.type.getSize();
          }
          invoke.accept(frame.out());
        });
  }

  /** Adds an instruction with no result. */
  private void add(Op op, Consumer<Instruction.Frame> body, DexLabel... jumps) {
    Instruction instruction = new Instruction(op, NONE, null, body);
    instruction.jumps = jumps;
    list.add(instruction);
  }

  /** Adds an instruction whose body leaves a value of a type, which may be void, on the stack. */
  private void add(Op op, int target, String type, Consumer<Instruction.Frame> body) {
    if (type.equals("V")) {
      add(op, body);
      return;
    }
    int kinds = Kind.maskOf(type);
    Kind kind = Kind.of(type);
    list.add(
        new Instruction(op, target, unused -> kinds, body.andThen(frame -> frame.store(kind))));
  }

  private static void push(MethodVisitor method, Kind kind, long bits) {
    InstructionAdapter out = new InstructionAdapter(method);
    switch (kind) {
      case INT -> out.iconst((int) bits);
      case LONG -> out.lconst(bits);
      case FLOAT -> out.fconst(Float.intBitsToFloat((int) bits));
      case DOUBLE -> out.dconst(Double.longBitsToDouble(bits));
      case OBJECT -> out.aconst(null);
    }
  }

  /** The name that a class file gives a class or an array type. */
  static String nameOf(String descriptor) {
    return descriptor.startsWith("L")
        ? descriptor.substring(1, descriptor.length() - 1)
        : descriptor;
  }
}

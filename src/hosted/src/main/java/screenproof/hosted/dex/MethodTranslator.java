package screenproof.hosted.dex;

import com.googlecode.d2j.DexLabel;
import com.googlecode.d2j.node.DexCodeNode;
import com.googlecode.d2j.node.DexDebugNode;
import com.googlecode.d2j.node.DexMethodNode;
import com.googlecode.d2j.node.TryCatchNode;
import com.googlecode.d2j.reader.Op;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Translates a method's Dalvik code instruction by instruction. Each register becomes one JVM local
 * for each {@link Kind} that it is read as: a forward pass finds what a register may hold, and a
 * backward pass what is read later.
 *
 * <p>dex2jar's own translation goes through SSA form to write code that the JVM's verifier accepts,
 * and takes seconds for one of the large methods that R8 makes. This code runs unverified.
 */
final class MethodTranslator implements Instruction.Frame {
  private static final MethodVisitor DISCARD = new MethodVisitor(Opcodes.ASM9) {};

  private final DexCodeNode source;
  private final List<TryCatchNode> tries;
  private final Instructions code;
  private final ControlFlow flow;

  /** The kinds in each register before each instruction; null where none can arrive. */
  private final byte[][] held;

  /** The kinds that are read from each register from each instruction on. */
  private final byte[][] live;

  /** By register and kind; -1 for none. */
  private final int[] locals;

  private final Label[] labels;
  private int localCount;
  private int parameterLocals;

  // The instruction in hand.
  private MethodVisitor out = DISCARD;
  private int index;
  private int wanted;

  /** Throws a {@code RuntimeException} for code that ART would reject too. */
  MethodTranslator(DexMethodNode method) {
    source = method.codeNode;
    tries = Objects.requireNonNullElse(source.tryStmts, List.of());
    code = new Instructions(method.method);
    source.stmts.forEach(statement -> statement.accept(code));
    flow = new ControlFlow(code, tries);
    held = new byte[code.list.size()][];
    live = new byte[held.length][source.totalRegister];
    labels = new Label[held.length + 1];
    locals = new int[source.totalRegister * Kind.ALL.length];
    Arrays.fill(locals, -1);
    placeParameters(method);
    findHeldKinds();
    findLiveKinds();
  }

  void write(MethodVisitor method) {
    out = method;
    Map<Integer, Label> landings = writeTryBlocks();
    int[] lines = lineNumbers();
    for (int i = 0; i < held.length; i++) {
      for (DexLabel jump : code.list.get(i).jumps) {
        label(jump);
      }
    }
    for (int i = 0; i < labels.length; i++) {
      boolean reached = i < held.length && held[i] != null;
      if (reached && lines[i] > 0) {
        out.visitLabel(labelAt(i));
        out.visitLineNumber(lines[i], labels[i]);
      } else if (labels[i] != null) {
        out.visitLabel(labels[i]);
      }
      if (reached) {
        run(i, liveAfter(i));
      }
    }
    landings.forEach(
        (handler, landing) -> {
          out.visitLabel(landing);
          out.visitInsn(Opcodes.POP);
          out.visitJumpInsn(Opcodes.GOTO, labels[handler]);
        });
  }

  @Override
  public MethodVisitor out() {
    return out;
  }

  @Override
  public int kindsOf(int register) {
    return held[index][register];
  }

  @Override
  public int wanted() {
    return wanted;
  }

  @Override
  public void load(int register, Kind kind) {
    if (!kind.isIn(kindsOf(register))) {
      throw new IllegalArgumentException("v" + register + " holds no " + kind);
    }
    live[index][register] |= (byte) kind.bit;
    out.visitVarInsn(kind.type.getOpcode(Opcodes.ILOAD), local(register, kind));
  }

  @Override
  public void store(Kind kind) {
    if (kind.isIn(wanted)) {
      out.visitVarInsn(
          kind.type.getOpcode(Opcodes.ISTORE), local(code.list.get(index).target, kind));
    } else {
      out.visitInsn(kind.type.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
    }
  }

  @Override
  public Label label(DexLabel label) {
    return labelAt(code.positionOf(label));
  }

  /** Dalvik passes parameters in the last registers, and the JVM in the first locals. */
  private void placeParameters(DexMethodNode method) {
    List<String> types = new ArrayList<>(List.of(method.method.getParameterTypes()));
    if (!Modifier.isStatic(method.access)) {
      types.add(0, method.method.getOwner());
    }
    for (String type : types) {
      parameterLocals += Kind.of(type).type.getSize();
    }
    held[0] = new byte[source.totalRegister];
    for (String type : types) {
      int register = source.totalRegister - parameterLocals + localCount;
      held[0][register] = (byte) Kind.maskOf(type);
      local(register, Kind.of(type));
    }
  }

  private void findHeldKinds() {
    BitSet pending = new BitSet();
    for (int i = 0; i >= 0; i = pending.nextSetBit(0)) {
      pending.clear(i);
      Instruction instruction = code.list.get(i);
      byte[] after = held[i];
      if (instruction.target != Instruction.NO_REGISTER) {
        after = after.clone();
        after[instruction.target] = (byte) instruction.result.applyAsInt(held[i]);
      }
      for (int handler : flow.handlers[i]) {
        arrive(handler, held[i], pending);
      }
      for (int next : flow.successors[i]) {
        arrive(next, after, pending);
      }
    }
  }

  /** Where paths meet, a register holds only the kinds that it holds on all of them. */
  private void arrive(int at, byte[] kinds, BitSet pending) {
    if (held[at] == null) {
      held[at] = kinds.clone();
      pending.set(at);
      return;
    }
    for (int register = 0; register < kinds.length; register++) {
      if ((held[at][register] & ~kinds[register]) != 0) {
        held[at][register] &= kinds[register];
        pending.set(at);
      }
    }
  }

  /** Writing an instruction to nowhere tells what it reads. */
  private void findLiveKinds() {
    BitSet pending = new BitSet();
    pending.set(0, held.length);
    for (int i = held.length - 1; i >= 0; i = pending.length() - 1) {
      pending.clear(i);
      if (held[i] == null) {
        continue;
      }
      byte[] before = live[i].clone();
      int target = code.list.get(i).target;
      for (int next : flow.successors[i]) {
        addLive(i, next, target);
      }
      for (int handler : flow.handlers[i]) {
        addLive(i, handler, Instruction.NO_REGISTER);
      }
      run(i, liveAfter(i));
      if (!Arrays.equals(before, live[i])) {
        for (int previous : flow.predecessors[i]) {
          pending.set(previous);
        }
      }
    }
  }

  private void addLive(int at, int next, int overwritten) {
    byte[] to = live[at];
    byte[] from = live[next];
    for (int register = 0; register < to.length; register++) {
      if (register != overwritten) {
        to[register] |= from[register];
      }
    }
  }

  /** An instruction with a result never jumps. */
  private int liveAfter(int at) {
    int target = code.list.get(at).target;
    return target == Instruction.NO_REGISTER ? 0 : live[at + 1][target];
  }

  private void run(int at, int wantedKinds) {
    index = at;
    wanted = wantedKinds;
    code.list.get(at).body.accept(this);
  }

  /** Returns the handlers that ignore the exception; the JVM pushes it all the same. */
  private Map<Integer, Label> writeTryBlocks() {
    Map<Integer, Label> landings = new TreeMap<>();
    for (TryCatchNode block : tries) {
      boolean canThrow = false;
      for (int i = code.positionOf(block.start); i < code.positionOf(block.end); i++) {
        canThrow |= held[i] != null && flow.handlers[i].length > 0;
      }
      for (int i = 0; canThrow && i < block.handler.length; i++) {
        int handler = code.positionOf(block.handler[i]);
        Label entry = labelAt(handler);
        if (code.list.get(handler).op != Op.MOVE_EXCEPTION) {
          entry = landings.computeIfAbsent(handler, unused -> new Label());
        }
        String type = block.type[i] == null ? null : Instructions.nameOf(block.type[i]);
        out.visitTryCatchBlock(label(block.start), label(block.end), entry, type);
      }
    }
    // The JVM sees a path to a handler from more instructions than Dalvik does, and its collector
    // must find each local written on all of them.
    for (int i = 0; !tries.isEmpty() && i < locals.length; i++) {
      if (locals[i] >= parameterLocals) {
        Kind kind = Kind.ALL[i % Kind.ALL.length];
        out.visitInsn(kind.zero);
        out.visitVarInsn(kind.type.getOpcode(Opcodes.ISTORE), locals[i]);
      }
    }
    return landings;
  }

  private int[] lineNumbers() {
    int[] lines = new int[labels.length];
    if (source.debugNode != null) {
      for (DexDebugNode.DexDebugOpNode node : source.debugNode.debugNodes) {
        if (node instanceof DexDebugNode.DexDebugOpNode.LineNumber line) {
          lines[code.positionOf(line.label)] = line.line;
        }
      }
    }
    return lines;
  }

  private Label labelAt(int at) {
    if (labels[at] == null) {
      labels[at] = new Label();
    }
    return labels[at];
  }

  private int local(int register, Kind kind) {
    int slot = register * Kind.ALL.length + kind.ordinal();
    if (locals[slot] < 0) {
      locals[slot] = localCount;
      localCount += kind.type.getSize();
    }
    return locals[slot];
  }
}

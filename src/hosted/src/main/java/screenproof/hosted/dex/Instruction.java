package screenproof.hosted.dex;

import com.googlecode.d2j.DexLabel;
import com.googlecode.d2j.reader.Op;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** One Dalvik instruction, and how to write it as JVM code. */
final class Instruction {
  static final int NO_REGISTER = -1;

  /** An instruction's view of the method while it is written. */
  interface Frame {
    MethodVisitor out();

    /** The kinds that a register may be read as. */
    int kindsOf(int register);

    /** The kinds that later instructions read the result as. */
    int wanted();

    void load(int register, Kind kind);

    /** Takes the top of the stack as the result, or drops it if it is not wanted. */
    void store(Kind kind);

    Label label(DexLabel label);
  }

  final Op op;
  final Consumer<Frame> body;

  /** The kinds of the result, from those of the registers before the instruction. */
  final ToIntFunction<byte[]> result;

  /** The register of the result. A call gets it from the {@code move-result} that follows. */
  int target;

  DexLabel[] jumps = {};

  Instruction(Op op, int target, ToIntFunction<byte[]> result, Consumer<Frame> body) {
    this.op = op;
    this.target = target;
    this.result = result;
    this.body = body;
  }
}

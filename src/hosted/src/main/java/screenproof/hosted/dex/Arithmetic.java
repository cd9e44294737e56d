package screenproof.hosted.dex;

import com.googlecode.d2j.reader.Op;
import java.util.EnumMap;
import java.util.Map;
import org.objectweb.asm.Opcodes;

/** The JVM's opcode and types for one of Dalvik's arithmetic instructions; right may be null. */
record Arithmetic(int opcode, Kind result, Kind left, Kind right) {
  private static final Map<Op, Arithmetic> BY_OP = new EnumMap<>(Op.class);

  private static final Map<String, Integer> FAMILIES =
      Map.ofEntries(
          Map.entry("ADD", Opcodes.IADD),
          Map.entry("SUB", Opcodes.ISUB),
          Map.entry("RSUB", Opcodes.ISUB),
          Map.entry("MUL", Opcodes.IMUL),
          Map.entry("DIV", Opcodes.IDIV),
          Map.entry("REM", Opcodes.IREM),
          Map.entry("AND", Opcodes.IAND),
          Map.entry("OR", Opcodes.IOR),
          Map.entry("XOR", Opcodes.IXOR),
          Map.entry("NOT", Opcodes.IXOR),
          Map.entry("SHL", Opcodes.ISHL),
          Map.entry("SHR", Opcodes.ISHR),
          Map.entry("USHR", Opcodes.IUSHR),
          Map.entry("NEG", Opcodes.INEG));

  static {
    for (Op op : Op.values()) {
      String[] words = op.name().split("_");
      Integer family = FAMILIES.get(words[0]);
      if (family != null) {
        Kind kind = Kind.valueOf(words[1]);
        Kind right = family == Opcodes.INEG ? null : words[0].contains("SH") ? Kind.INT : kind;
        BY_OP.put(op, new Arithmetic(kind.type.getOpcode(family), kind, kind, right));
      } else if (op.name().contains("_TO_")) {
        // Both sets list their conversions in one order.
        int opcode = Opcodes.I2L + op.opcode - Op.INT_TO_LONG.opcode;
        Kind to = opcode >= Opcodes.I2B ? Kind.INT : Kind.valueOf(words[2]);
        BY_OP.put(op, new Arithmetic(opcode, to, Kind.valueOf(words[0]), null));
      }
    }
    compare(Op.CMP_LONG, Opcodes.LCMP, Kind.LONG);
    compare(Op.CMPL_FLOAT, Opcodes.FCMPL, Kind.FLOAT);
    compare(Op.CMPG_FLOAT, Opcodes.FCMPG, Kind.FLOAT);
    compare(Op.CMPL_DOUBLE, Opcodes.DCMPL, Kind.DOUBLE);
    compare(Op.CMPG_DOUBLE, Opcodes.DCMPG, Kind.DOUBLE);
  }

  /** Null for an instruction that is no arithmetic. */
  static Arithmetic of(Op op) {
    return BY_OP.get(op);
  }

  private static void compare(Op op, int opcode, Kind kind) {
    BY_OP.put(op, new Arithmetic(opcode, Kind.INT, kind, kind));
  }
}

package screenproof.hosted.dex;

import com.googlecode.d2j.reader.Op;
import java.lang.reflect.Array;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** Writes the instructions that make, read and fill arrays. */
final class ArrayInstructions {
  private static final String RAW = Type.getInternalName(RawArrays.class);

  /** A string constant holds 65,535 bytes, at up to three a character. */
  private static final int CHARACTERS_PER_CONSTANT = 20_000;

  private ArrayInstructions() {}

  static Instruction create(Op op, int target, int length, String type) {
    return new Instruction(
        op,
        target,
        kinds -> Kind.maskOf(type),
        frame -> {
          frame.load(length, Kind.INT);
          new InstructionAdapter(frame.out()).newarray(Type.getType(type.substring(1)));
          frame.store(Kind.OBJECT);
        });
  }

  static Instruction createFrom(Op op, int[] elements, String type) {
    Type element = Type.getType(type.substring(1));
    return new Instruction(
        op,
        Instruction.NO_REGISTER,
        kinds -> Kind.maskOf(type),
        frame -> {
          InstructionAdapter out = new InstructionAdapter(frame.out());
          out.iconst(elements.length);
          out.newarray(element);
          for (int i = 0; i < elements.length; i++) {
            out.dup();
            out.iconst(i);
            frame.load(elements[i], Kind.of(element.getDescriptor()));
            out.astore(element);
          }
          frame.store(Kind.OBJECT);
        });
  }

  static Instruction fill(Op op, int array, Object values) {
    int width = values instanceof long[] ? 4 : values instanceof int[] ? 2 : 1;
    StringBuilder data = new StringBuilder();
    for (int i = 0; i < Array.getLength(values); i++) {
      long bits = Array.getLong(values, i);
      for (int part = 0; part < width; part++) {
        data.append((char) (bits >> (Character.SIZE * part)));
      }
    }
    return new Instruction(
        op,
        Instruction.NO_REGISTER,
        null,
        frame -> {
          InstructionAdapter out = new InstructionAdapter(frame.out());
          for (int at = 0; at < data.length(); at += CHARACTERS_PER_CONSTANT) {
            frame.load(array, Kind.OBJECT);
            out.iconst(at / width);
            out.iconst(width);
            out.aconst(data.substring(at, Math.min(data.length(), at + CHARACTERS_PER_CONSTANT)));
            out.invokestatic(RAW, "fill", "(Ljava/lang/Object;IILjava/lang/String;)V", false);
          }
        });
  }

  /** Any of the {@code aget} and {@code aput} instructions. */
  static Instruction access(Op op, int value, int array, int index) {
    return switch (op) {
      case AGET -> get(op, value, array, index, Kind.INT, Kind.FLOAT);
      case AGET_WIDE -> get(op, value, array, index, Kind.LONG, Kind.DOUBLE);
      case APUT -> put(op, value, array, index, Kind.INT, Kind.FLOAT);
      case APUT_WIDE -> put(op, value, array, index, Kind.LONG, Kind.DOUBLE);
      default -> accessTyped(op, value, array, index);
    };
  }

  private static Instruction accessTyped(Op op, int value, int array, int index) {
    Type element =
        switch (op) {
          case AGET_OBJECT, APUT_OBJECT -> Kind.OBJECT.type;
          case AGET_CHAR, APUT_CHAR -> Type.CHAR_TYPE;
          case AGET_SHORT, APUT_SHORT -> Type.SHORT_TYPE;
          default -> Type.BYTE_TYPE;
        };
    Kind kind = element == Kind.OBJECT.type ? Kind.OBJECT : Kind.INT;
    boolean reads = op.opcode < Op.APUT.opcode;
    return new Instruction(
        op,
        reads ? value : Instruction.NO_REGISTER,
        kinds -> kind.bit,
        frame -> {
          frame.load(array, Kind.OBJECT);
          frame.load(index, Kind.INT);
          if (reads) {
            frame.out().visitInsn(element.getOpcode(Opcodes.IALOAD));
            frame.store(kind);
          } else {
            frame.load(value, kind);
            frame.out().visitInsn(element.getOpcode(Opcodes.IASTORE));
          }
        });
  }

  private static Instruction get(
      Op op, int target, int array, int index, Kind integral, Kind floating) {
    return new Instruction(
        op,
        target,
        kinds -> elementKinds(kinds[array], integral, floating),
        frame -> {
          frame.load(array, Kind.OBJECT);
          frame.load(index, Kind.INT);
          MethodVisitor out = frame.out();
          int kinds = elementKinds(frame.kindsOf(array), integral, floating);
          if (Integer.bitCount(kinds) == 1) {
            Kind kind = integral.isIn(kinds) ? integral : floating;
            out.visitInsn(kind.type.getOpcode(Opcodes.IALOAD));
            frame.store(kind);
            return;
          }
          boolean wide = integral == Kind.LONG;
          out.visitMethodInsn(
              Opcodes.INVOKESTATIC,
              RAW,
              wide ? "get64" : "get32",
              wide ? "(Ljava/lang/Object;I)J" : "(Ljava/lang/Object;I)I",
              false);
          if (floating.isIn(frame.wanted())) {
            out.visitInsn(wide ? Opcodes.DUP2 : Opcodes.DUP);
            out.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                wide ? "java/lang/Double" : "java/lang/Float",
                wide ? "longBitsToDouble" : "intBitsToFloat",
                wide ? "(J)D" : "(I)F",
                false);
            frame.store(floating);
          }
          frame.store(integral);
        });
  }

  private static Instruction put(
      Op op, int value, int array, int index, Kind integral, Kind floating) {
    return new Instruction(
        op,
        Instruction.NO_REGISTER,
        null,
        frame -> {
          frame.load(array, Kind.OBJECT);
          frame.load(index, Kind.INT);
          int kinds = elementKinds(frame.kindsOf(array), integral, floating) & frame.kindsOf(value);
          Kind kind = integral.isIn(kinds) ? integral : floating;
          frame.load(value, kind);
          if (Integer.bitCount(kinds) == 1) {
            frame.out().visitInsn(kind.type.getOpcode(Opcodes.IASTORE));
            return;
          }
          boolean wide = integral == Kind.LONG;
          frame
              .out()
              .visitMethodInsn(
                  Opcodes.INVOKESTATIC,
                  RAW,
                  wide ? "put64" : "put32",
                  wide ? "(Ljava/lang/Object;IJ)V" : "(Ljava/lang/Object;II)V",
                  false);
        });
  }

  private static int elementKinds(int array, Kind integral, Kind floating) {
    return switch (array & (Kind.INTEGRAL_ARRAY | Kind.FLOATING_ARRAY)) {
      case Kind.INTEGRAL_ARRAY -> integral.bit;
      case Kind.FLOATING_ARRAY -> floating.bit;
      default -> integral.bit | floating.bit;
    };
  }
}

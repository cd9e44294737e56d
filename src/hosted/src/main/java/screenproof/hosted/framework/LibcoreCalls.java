package screenproof.hosted.framework;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import screenproof.hosted.runtime.VirtualClock;

/** Points the framework's calls into Android's own {@code java.*} at what a JDK has. */
final class LibcoreCalls {
  private LibcoreCalls() {}

  /** Returns whether anything changed. */
  static boolean rewrite(ClassNode type) {
    boolean changed = false;
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call && call.owner.startsWith("java/")) {
          changed |= rewrite(method, call);
        }
      }
    }
    return changed;
  }

  private static boolean rewrite(MethodNode method, MethodInsnNode call) {
    switch (call.owner + "." + call.name) {
      case "java/lang/System.arraycopy" -> {
        // libcore has an overload for each primitive array.
        boolean typed = call.desc.startsWith("([");
        call.desc = "(Ljava/lang/Object;ILjava/lang/Object;II)V";
        return typed;
      }
      case "java/lang/System.nanoTime" -> call.owner = Type.getInternalName(VirtualClock.class);
      case "java/text/DateFormat.set24HourTimePref" ->
          method.instructions.set(call, new InsnNode(Opcodes.POP));
      default -> {
        return false;
      }
    }
    return true;
  }
}

package screenproof.hosted.framework;

import java.lang.reflect.Modifier;
import java.util.Set;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import screenproof.hosted.runtime.Storage;

/** Maps the paths that an app hands to the framework as text, as its own file calls are mapped. */
public final class DevicePaths {
  /** Their first parameter, if it is a string, is a path. */
  private static final Set<String> TAKES_PATH =
      Set.of(
          "android/database/sqlite/SQLiteDatabaseConfiguration.<init>",
          "android/graphics/BitmapFactory.decodeFile",
          "android/media/ExifInterface.<init>",
          "android/media/MediaRecorder.setOutputFile");

  private DevicePaths() {}

  /** Writes the call that maps a path. */
  public static void confineTopOfStack(MethodVisitor code) {
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        Type.getInternalName(Storage.class),
        "confine",
        "(Ljava/lang/String;)Ljava/lang/String;",
        false);
  }

  /** Returns whether the class changed. */
  static boolean rewrite(ClassNode type) {
    boolean changed = false;
    for (MethodNode method : type.methods) {
      if (method.desc.startsWith("(Ljava/lang/String;")
          && TAKES_PATH.contains(type.name + "." + method.name)) {
        int slot = Modifier.isStatic(method.access) ? 0 : 1;
        MethodNode prologue = new MethodNode();
        prologue.visitVarInsn(Opcodes.ALOAD, slot);
        confineTopOfStack(prologue);
        prologue.visitVarInsn(Opcodes.ASTORE, slot);
        method.instructions.insert(prologue.instructions);
        changed = true;
      }
    }
    return changed;
  }
}

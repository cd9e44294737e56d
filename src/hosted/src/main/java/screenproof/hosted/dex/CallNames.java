package screenproof.hosted.dex;

import com.googlecode.d2j.DexType;
import com.googlecode.d2j.node.DexClassNode;
import com.googlecode.d2j.node.DexMethodNode;
import com.googlecode.d2j.node.insn.BaseSwitchStmtNode;
import com.googlecode.d2j.node.insn.ConstStmtNode;
import com.googlecode.d2j.node.insn.DexStmtNode;
import com.googlecode.d2j.node.insn.MethodStmtNode;
import com.googlecode.d2j.reader.DexFileReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads what a click listener does from the names in its code, such as "showAddDialog". */
final class CallNames {
  /** The compiler's own methods only pass a call on. */
  private static final Pattern PASSES_ON = Pattern.compile(".*(lambda|access\\$|\\$r8\\$).*");

  private static final Pattern LIBRARY =
      Pattern.compile("(android|androidx|kotlin|kotlinx|java|com/google)/.*");

  /** A listener that calls more does too many things to be named by them. */
  private static final int MAX_NAMES = 3;

  private static final int MAX_DEPTH = 3;

  private CallNames() {}

  static List<String> in(DexIndex dex, String type, String method) {
    List<String> names = new ArrayList<>();
    return add(dex, type, method, 0, names) && names.size() <= MAX_NAMES ? names : List.of();
  }

  /** False for code that serves several controls. */
  private static boolean add(
      DexIndex dex, String type, String name, int depth, List<String> names) {
    DexClassNode owner = dex.read(type, DexFileReader.SKIP_DEBUG);
    for (DexMethodNode method : owner.methods == null ? List.<DexMethodNode>of() : owner.methods) {
      if (!method.method.getName().equals(name) || method.codeNode == null) {
        continue;
      }
      for (DexStmtNode statement : method.codeNode.stmts) {
        if (statement instanceof BaseSwitchStmtNode) {
          return false;
        }
        if (statement instanceof ConstStmtNode constant
            && constant.value instanceof DexType started) {
          names.add(started.desc.replaceAll(".*[/$]|;", ""));
        } else if (statement instanceof MethodStmtNode call) {
          String callee = Instructions.nameOf(call.method.getOwner());
          String called = call.method.getName();
          if (called.equals("getId")) {
            return false;
          }
          if (!dex.has(callee)
              || LIBRARY.matcher(callee).matches()
              || called.startsWith("get")
              || called.startsWith("<")) {
            continue;
          }
          if (!PASSES_ON.matcher(called).matches()) {
            names.add(called);
          } else if (depth < MAX_DEPTH && !add(dex, callee, called, depth + 1, names)) {
            return false;
          }
        }
      }
    }
    return true;
  }
}

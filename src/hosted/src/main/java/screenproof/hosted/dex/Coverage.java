package screenproof.hosted.dex;

import com.googlecode.d2j.reader.DexFileReader;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Counts which blocks of the app's own code have run, over all of its lives. */
public final class Coverage {
  /** More than the blocks that any search reaches the classes of. */
  private static final int MOST_BLOCKS = 1 << 21;

  /** The app's code sets one for each block that it enters. */
  public static final byte[] HITS = new byte[MOST_BLOCKS];

  /**
   * The app's code adds one whenever it decides, writes or calls something. Threads may lose a few.
   */
  public static int deeds = 1;

  private static final String SELF = Type.getInternalName(Coverage.class);

  /**
   * A shrinker moves the app's classes, among its libraries', into packages with names as short as
   * these.
   */
  private static final Pattern SHRUNK = Pattern.compile("(\\w{1,2}/)*[^/]+");

  /** These say nothing about who wrote a class. */
  private static final Pattern SHARED_PREFIX =
      Pattern.compile(
          "(com/(google|android|github|example|getcapacitor)|io/github|org/apache|android)/");

  private static final Pattern GENERATED = Pattern.compile(".*/(R|R\\$\\w+|BuildConfig)");

  private final DexIndex dex;
  private final Set<String> prefixes = new HashSet<>();
  private final Map<String, byte[]> instrumented = new ConcurrentHashMap<>();

  /** By the first block of each method, a number for its name. */
  private final Map<Integer, Integer> methods = new ConcurrentHashMap<>();

  private int blocks;

  Coverage(DexIndex dex, List<String> ownClasses) {
    this.dex = dex;
    for (String name : ownClasses) {
      String[] parts = name.split("\\.");
      int length = SHARED_PREFIX.matcher(name.replace('.', '/')).lookingAt() ? 4 : 2;
      prefixes.add(
          String.join("/", Arrays.copyOf(parts, Math.min(length, parts.length - 1))) + "/");
    }
  }

  void forget() {
    Arrays.fill(HITS, (byte) 0);
  }

  public synchronized int countBlocks() {
    int count = 0;
    for (int i = 0; i < blocks; i++) {
      count += HITS[i];
    }
    return count;
  }

  /** A number for each method that has run, which is the same on any device. */
  public IntStream reachedMethods() {
    return methods.entrySet().stream()
        .filter(method -> HITS[method.getKey()] != 0)
        .mapToInt(Map.Entry::getValue);
  }

  public long countMethods() {
    return dex.names().stream()
        .filter(this::isOwn)
        .map(
            name ->
                dex.read(
                    name,
                    DexFileReader.SKIP_CODE
                        | DexFileReader.SKIP_ANNOTATION
                        | DexFileReader.SKIP_FIELD_CONSTANT))
        .filter(type -> type.methods != null)
        .flatMap(type -> type.methods.stream())
        .filter(method -> (method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0)
        .count();
  }

  byte[] instrument(String name, byte[] bytes) {
    return isOwn(name) ? instrumented.computeIfAbsent(name, unused -> withProbes(bytes)) : bytes;
  }

  public boolean isOwn(String name) {
    return (prefixes.stream().anyMatch(name::startsWith) || SHRUNK.matcher(name).matches())
        && !GENERATED.matcher(name).matches();
  }

  private synchronized byte[] withProbes(byte[] bytes) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, 0);
    for (MethodNode method : type.methods) {
      if (method.instructions.size() > 0 && blocks + method.instructions.size() < MOST_BLOCKS) {
        methods.put(blocks, (type.name + method.name + method.desc).hashCode() >>> 1);
        addProbes(method);
      }
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    try {
      return writer.toByteArray();
    } catch (MethodTooLargeException e) {
      return bytes;
    }
  }

  private void addProbes(MethodNode method) {
    AbstractInsnNode[] code = method.instructions.toArray();
    method.instructions.insert(probe());
    method.maxStack += 3;
    Set<LabelNode> targets = new HashSet<>();
    boolean hasCounted = false;
    for (AbstractInsnNode instruction : code) {
      boolean decides =
          instruction instanceof JumpInsnNode && instruction.getOpcode() != Opcodes.GOTO;
      hasCounted &= !targets.contains(instruction);
      if ((decides || acts(instruction)) && !hasCounted) {
        method.instructions.insertBefore(instruction, countDeed());
        hasCounted = true;
      }
      if (decides) {
        method.instructions.insert(instruction, probe());
      }
      if (instruction instanceof JumpInsnNode jump) {
        targets.add(jump.label);
      } else if (instruction instanceof TableSwitchInsnNode cases) {
        targets.addAll(cases.labels);
      } else if (instruction instanceof LookupSwitchInsnNode cases) {
        targets.addAll(cases.labels);
      }
    }
    Arrays.stream(code)
        .filter(targets::contains)
        .forEach(target -> method.instructions.insert(target, probe()));
  }

  /**
   * A call into the app's own code is judged by what that does. A log and a getter do nothing for
   * the user.
   */
  private boolean acts(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return !isOwn(call.owner)
          && !call.owner.startsWith("screenproof/")
          && !call.owner.equals("android/util/Log")
          && !call.owner.startsWith("kotlin/jvm/")
          && !call.name.equals("getId");
    }
    int opcode = instruction.getOpcode();
    return opcode == Opcodes.PUTFIELD
        || opcode == Opcodes.PUTSTATIC
        || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE);
  }

  private InsnList probe() {
    MethodNode code = new MethodNode();
    code.visitFieldInsn(Opcodes.GETSTATIC, SELF, "HITS", "[B");
    code.visitLdcInsn(blocks++);
    code.visitInsn(Opcodes.ICONST_1);
    code.visitInsn(Opcodes.BASTORE);
    return code.instructions;
  }

  private static InsnList countDeed() {
    MethodNode code = new MethodNode();
    code.visitFieldInsn(Opcodes.GETSTATIC, SELF, "deeds", "I");
    code.visitInsn(Opcodes.ICONST_1);
    code.visitInsn(Opcodes.IADD);
    code.visitFieldInsn(Opcodes.PUTSTATIC, SELF, "deeds", "I");
    return code.instructions;
  }
}

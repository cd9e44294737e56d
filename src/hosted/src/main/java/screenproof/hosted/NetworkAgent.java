package screenproof.hosted;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Modifier;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import screenproof.hosted.runtime.Network;

/**
 * A Java agent that has the JDK ask {@link Network} before it looks up a name, opens a TCP
 * connection or sends a datagram. That holds for every HTTP client. With the argument "loopback",
 * the app reaches nothing else.
 */
public final class NetworkAgent implements ClassFileTransformer {
  private static final String ADDRESS = "java/net/InetAddress";
  private static final String STRING = "Ljava/lang/String;";
  private static final String REVERSE_LOOKUP = "getHostFromNameService(L" + ADDRESS + ";";

  /** By the start of a method's name and descriptor, the local variable that says where to. */
  private static final Map<String, Integer> GATED =
      Map.of(
          "connect(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;L" + ADDRESS + ";I)I",
          2,
          "send(Ljava/io/FileDescriptor;Ljava/nio/ByteBuffer;Ljava/net/InetSocketAddress;)I",
          3,
          "getAllByName(" + STRING + ")",
          0,
          REVERSE_LOOKUP,
          0);

  private final Set<String> gated = ConcurrentHashMap.newKeySet();

  private NetworkAgent() {}

  public static void premain(String arguments, Instrumentation jvm)
      throws ClassNotFoundException, UnmodifiableClassException {
    Network.limitToLoopback("loopback".equals(arguments));
    NetworkAgent agent = new NetworkAgent();
    Class<?>[] classes = {
      Class.forName("sun.nio.ch.Net"),
      Class.forName("sun.nio.ch.DatagramChannelImpl"),
      Class.forName("java.net.InetAddress")
    };
    jvm.addTransformer(agent, true);
    jvm.retransformClasses(classes);
    jvm.removeTransformer(agent);
    if (agent.gated.size() != GATED.size()) {
      throw new IllegalStateException("cannot watch the network on this version of Java");
    }
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
    if (old == null) {
      return null;
    }
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, ClassReader.EXPAND_FRAMES);
    for (MethodNode method : type.methods) {
      GATED.forEach(
          (start, variable) -> {
            if ((method.name + method.desc).startsWith(start)) {
              gate(type, method, variable, start.equals(REVERSE_LOOKUP));
              gated.add(start);
            }
          });
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }

  /** The JDK's classes cannot name ours, so they find the gate by reflection. */
  private static void gate(
      ClassNode type, MethodNode method, int variable, boolean isReverseLookup) {
    MethodNode code = new MethodNode();
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        "java/lang/ClassLoader",
        "getSystemClassLoader",
        "()Ljava/lang/ClassLoader;",
        false);
    code.visitLdcInsn(Network.class.getName());
    call(code, "java/lang/ClassLoader", "loadClass", "(" + STRING + ")Ljava/lang/Class;");
    code.visitLdcInsn(isReverseLookup ? "REVERSE_GATE" : "GATE");
    call(code, "java/lang/Class", "getField", "(" + STRING + ")Ljava/lang/reflect/Field;");
    code.visitInsn(Opcodes.ACONST_NULL);
    call(code, "java/lang/reflect/Field", "get", "(Ljava/lang/Object;)Ljava/lang/Object;");
    code.visitVarInsn(Opcodes.ALOAD, variable);
    code.visitMethodInsn(
        Opcodes.INVOKEINTERFACE,
        "java/util/function/Function",
        "apply",
        "(Ljava/lang/Object;)Ljava/lang/Object;",
        true);
    Label allowed = new Label();
    code.visitInsn(Opcodes.DUP);
    code.visitJumpInsn(Opcodes.IFNULL, allowed);
    code.visitTypeInsn(
        Opcodes.CHECKCAST, isReverseLookup ? "java/lang/String" : "java/lang/Throwable");
    code.visitInsn(isReverseLookup ? Opcodes.ARETURN : Opcodes.ATHROW);
    code.visitLabel(allowed);
    Object[] locals = parametersOf(type, method);
    code.visitFrame(Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Object"});
    code.visitInsn(Opcodes.POP);
    method.instructions.insert(code.instructions);
  }

  /** The gated methods take only objects, ints and booleans. */
  private static Object[] parametersOf(ClassNode type, MethodNode method) {
    Stream<Object> self = Modifier.isStatic(method.access) ? Stream.of() : Stream.of(type.name);
    return Stream.concat(
            self,
            Stream.of(Type.getArgumentTypes(method.desc))
                .map(one -> one.getSort() == Type.OBJECT ? one.getInternalName() : Opcodes.INTEGER))
        .toArray();
  }

  private static void call(MethodNode code, String owner, String name, String descriptor) {
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, name, descriptor, false);
  }
}

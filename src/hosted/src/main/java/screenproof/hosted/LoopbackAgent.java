package screenproof.hosted;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A Java agent that leaves the app nothing but loopback. It guards the JDK's calls that open a TCP
 * connection or send a datagram, so it holds for every HTTP client. Name look-ups are stopped
 * separately, by the {@code jdk.net.hosts.file} property.
 */
public final class LoopbackAgent implements ClassFileTransformer {
  private static final String ADDRESS = "java/net/InetAddress";
  private static final String SOCKET_ADDRESS = "java/net/InetSocketAddress";

  private final Set<String> guarded = ConcurrentHashMap.newKeySet();

  private LoopbackAgent() {}

  public static void premain(String arguments, java.lang.instrument.Instrumentation jvm)
      throws ClassNotFoundException, UnmodifiableClassException {
    LoopbackAgent agent = new LoopbackAgent();
    Class<?>[] classes = {
      Class.forName("sun.nio.ch.Net"), Class.forName("sun.nio.ch.DatagramChannelImpl")
    };
    jvm.addTransformer(agent, true);
    jvm.retransformClasses(classes);
    jvm.removeTransformer(agent);
    if (agent.guarded.size() != classes.length) {
      throw new IllegalStateException("cannot limit the network on this version of Java");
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
      boolean connects =
          method.name.equals("connect")
              && method.desc.equals(
                  "(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;L" + ADDRESS + ";I)I");
      boolean sends =
          method.name.equals("send")
              && method.desc.equals(
                  "(Ljava/io/FileDescriptor;Ljava/nio/ByteBuffer;L" + SOCKET_ADDRESS + ";)I");
      if (connects || sends) {
        guard(method, connects);
        guarded.add(name);
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    type.accept(writer);
    return writer.toByteArray();
  }

  private static void guard(MethodNode method, boolean takesAddress) {
    MethodNode check = new MethodNode();
    Label allowed = new Label();
    check.visitVarInsn(Opcodes.ALOAD, takesAddress ? 2 : 3);
    if (!takesAddress) {
      check.visitMethodInsn(
          Opcodes.INVOKEVIRTUAL, SOCKET_ADDRESS, "getAddress", "()L" + ADDRESS + ";", false);
    }
    check.visitMethodInsn(Opcodes.INVOKEVIRTUAL, ADDRESS, "isLoopbackAddress", "()Z", false);
    check.visitJumpInsn(Opcodes.IFNE, allowed);
    check.visitTypeInsn(Opcodes.NEW, "java/net/ConnectException");
    check.visitInsn(Opcodes.DUP);
    check.visitLdcInsn("Network is unreachable (the app is limited to loopback)");
    check.visitMethodInsn(
        Opcodes.INVOKESPECIAL,
        "java/net/ConnectException",
        "<init>",
        "(Ljava/lang/String;)V",
        false);
    check.visitInsn(Opcodes.ATHROW);
    check.visitLabel(allowed);
    method.instructions.insert(check.instructions);
  }
}

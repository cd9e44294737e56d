package screenproof.hosted.dex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.googlecode.d2j.DexConstants;
import com.googlecode.d2j.DexLabel;
import com.googlecode.d2j.Method;
import com.googlecode.d2j.node.DexFileNode;
import com.googlecode.d2j.reader.Op;
import com.googlecode.d2j.visitors.DexCodeVisitor;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import screenproof.hosted.runtime.HostLimit;

/** Each method takes two ints in the registers 2 and 3, and has the registers 0 and 1 to itself. */
final class DexConverterTest {
  private static java.lang.reflect.Method convert(String result, Consumer<DexCodeVisitor> body)
      throws ReflectiveOperationException {
    DexFileNode file = new DexFileNode();
    DexCodeVisitor code =
        file.visit(DexConstants.ACC_PUBLIC, "LMade;", "Ljava/lang/Object;", new String[0])
            .visitMethod(
                DexConstants.ACC_PUBLIC | DexConstants.ACC_STATIC,
                new Method("LMade;", "run", new String[] {"I", "I"}, result))
            .visitCode();
    code.visitRegister(4);
    body.accept(code);
    byte[] bytes = new DexConverter().convert(file);
    return new ClassLoader(DexConverterTest.class.getClassLoader()) {
      Class<?> define() {
        return defineClass("Made", bytes, 0, bytes.length);
      }
    }.define().getMethod("run", int.class, int.class);
  }

  @Test
  void arithmeticAgreesWithJava() throws ReflectiveOperationException {
    Map<Op, IntBinaryOperator> operations =
        Map.of(
            Op.SUB_INT,
            (a, b) -> a - b,
            Op.DIV_INT,
            (a, b) -> a / b,
            Op.REM_INT,
            (a, b) -> a % b,
            Op.SHL_INT,
            (a, b) -> a << b,
            Op.SHR_INT,
            (a, b) -> a >> b,
            Op.USHR_INT,
            (a, b) -> a >>> b);
    for (Map.Entry<Op, IntBinaryOperator> operation : operations.entrySet()) {
      var method =
          convert(
              "I",
              code -> {
                code.visitStmt3R(operation.getKey(), 0, 2, 3);
                code.visitStmt1R(Op.RETURN, 0);
              });
      Random random = new Random(1);
      for (int i = 0; i < 100; i++) {
        int a = random.nextInt();
        int b = random.nextInt() >> random.nextInt(32) | 1;
        assertEquals(
            operation.getValue().applyAsInt(a, b),
            method.invoke(null, a, b),
            operation.getKey().name());
      }
    }
  }

  @Test
  void aConstantTakesItsTypeFromItsUse() throws ReflectiveOperationException {
    var asFloat =
        convert(
            "F",
            code -> {
              code.visitConstStmt(Op.CONST, 0, Float.floatToIntBits(1.5f));
              code.visitStmt1R(Op.RETURN, 0);
            });
    assertEquals(1.5f, asFloat.invoke(null, 0, 0));
  }

  @Test
  void zeroIsNullWhereItMeetsAnObject() throws ReflectiveOperationException {
    var method =
        convert(
            "Ljava/lang/String;",
            code -> {
              DexLabel end = new DexLabel();
              code.visitConstStmt(Op.CONST_4, 0, 0);
              code.visitJumpStmt(Op.IF_LT, 2, 3, end);
              code.visitConstStmt(Op.CONST_STRING, 0, "not less");
              code.visitLabel(end);
              code.visitStmt1R(Op.RETURN_OBJECT, 0);
            });
    assertEquals(null, method.invoke(null, 1, 2));
    assertEquals("not less", method.invoke(null, 2, 2));
  }

  @Test
  void aMethodTooLargeForTheJvmIsALimitWhenCalled() throws ReflectiveOperationException {
    var method =
        convert(
            "I",
            code -> {
              for (int i = 0; i < 20_000; i++) {
                code.visitStmt3R(Op.ADD_INT, 2, 2, 3);
              }
              code.visitStmt1R(Op.RETURN, 2);
            });
    assertInstanceOf(
        HostLimit.class,
        assertThrows(InvocationTargetException.class, () -> method.invoke(null, 1, 2)).getCause());
  }
}

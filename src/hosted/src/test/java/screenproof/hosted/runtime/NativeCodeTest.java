package screenproof.hosted.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

final class NativeCodeTest {
  @Test
  void namesAreMangledAsJniSays() {
    assertEquals("com_my_1app_Outer_00024Inner", NativeCode.mangle("com/my_app/Outer$Inner"));
    assertEquals("_3Ljava_lang_String_2", NativeCode.mangle("[Ljava/lang/String;"));
  }
}

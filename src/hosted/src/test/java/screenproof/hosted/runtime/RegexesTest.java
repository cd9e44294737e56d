package screenproof.hosted.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class RegexesTest {
  @Test
  void icusSpellingsAreUnderstood() {
    assertTrue(Regexes.matches("ab", "a(?#comment)b"));
    assertTrue(Regexes.matches("\u0436", "\\p{Cyrillic}"));
    assertTrue(Regexes.matches("x", "[[:alpha:]]"));
    assertFalse(Regexes.matches("1", "[[:alpha:]]"));
    assertTrue(Regexes.matches("\ud83d\ude00", "\\U0001F600"));
  }

  @Test
  void anEscapedTextStaysAsItIs() {
    Random dice = new Random(1);
    String[] pieces = {"(?#", ")", "[:", ":]", "\\p{L}", "a", "\\U", "alpha"};
    for (int i = 0; i < 500; i++) {
      String text =
          dice.ints(4, 0, pieces.length).mapToObj(at -> pieces[at]).collect(Collectors.joining());
      assertEquals("", Regexes.replaceAll(text, text.replaceAll("\\W", "\\\\$0"), ""), text);
    }
  }
}

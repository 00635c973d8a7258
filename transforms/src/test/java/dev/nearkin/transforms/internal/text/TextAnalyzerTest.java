package dev.nearkin.transforms.internal.text;

import static dev.nearkin.transforms.internal.text.SampleTexts.utf8;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;

import com.dynatrace.hash4j.similarity.SimilarityHashing;
import com.ibm.icu.text.UnicodeSet;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.ShingleUnit;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.Test;

/** Digests, tokens and shingles against {@link SlowText}, and their frozen values. */
public class TextAnalyzerTest {
  private static final TextRules WORDS = TextRules.DEFAULTS;
  private static final List<TextRules> RULES =
      List.of(
          WORDS,
          new TextRules(ShingleUnit.WORDS, 1, false, false),
          new TextRules(ShingleUnit.WORDS, 5, true, false),
          new TextRules(ShingleUnit.CHARACTERS, 4, false, false),
          new TextRules(ShingleUnit.CHARACTERS, 2, true, false));
  private static final List<TextRules> ACCENT_RULES =
      List.of(
          new TextRules(ShingleUnit.WORDS, 3, false, true),
          new TextRules(ShingleUnit.CHARACTERS, 4, true, true));
  private static final List<TextRules> CODE_RULES =
      List.of(
          new TextRules(ShingleUnit.CODE, 5, false, false),
          new TextRules(ShingleUnit.CODE, 2, true, true));

  private final TextAnalyzer analyzer = new TextAnalyzer(WORDS, 128);
  private final Random random = new Random(SampleTexts.SEED);

  @Test
  public void digestAndTokensFollowThePlainRulesOnNastyAndInvalidText() throws Exception {
    for (int i = 0; i < 5000; i++) {
      assertFollowsThePlainRules(SampleTexts.nastyBytes(random));
    }
  }

  @Test
  public void everyAssignedCodePointFollowsThePlainRules() throws Exception {
    StringBuilder text = new StringBuilder();
    for (String character : new UnicodeSet("[^[:Cn:][:Co:][:Cs:]]")) {
      text.append("1 ").append(character).append(" 1e").append(character);
      if (text.length() > 500) {
        assertFollowsThePlainRules(utf8(text.toString()));
        text.setLength(0);
      }
    }
    assertFollowsThePlainRules(utf8(text.toString()));
  }

  @Test
  public void textThatGrowsWhenNormalizedFitsAndSoDoesTheNextText() throws Exception {
    byte[] invalid = new byte[50_000];
    Arrays.fill(invalid, (byte) 0xFF);
    assertFollowsThePlainRules(invalid);
    for (int growing : new int[] {0xFDFA, 0x1D160, 0x23A}) {
      assertFollowsThePlainRules(
          utf8(Character.toString(growing).repeat(20_000) + " tail".repeat(999)));
    }
    assertFollowsThePlainRules(utf8(SampleTexts.distinctWords("w", 150_000)));
    assertFollowsThePlainRules(utf8("a short one"));
  }

  @Test
  public void shinglesHaveEqualHashesJustWhenTheyAreEqual() {
    for (TextRules rules :
        Stream.of(RULES, ACCENT_RULES, CODE_RULES).flatMap(List::stream).toList()) {
      Shingler shingler = new Shingler(rules);
      TextAnalyzer withRules = new TextAnalyzer(rules, 16);
      Map<List<String>, Long> hashOf = new HashMap<>();
      for (int i = 0; i < 500; i++) {
        byte[] text = SampleTexts.nastyBytes(random);
        String reason = rules + ", " + SampleTexts.describe(text);
        List<List<String>> expected = SlowText.shingles(new String(text, UTF_8), rules);
        long[] hashes = shingler.shingles(text);
        Analysis analysis = withRules.analyze(text);
        assertThat(reason, hashes.length, is(expected.size()));
        assertThat(reason, analysis.shingles(), is(expected.size()));
        assertThat(
            reason, analysis.tokens(), is(SlowText.tokens(new String(text, UTF_8), rules).size()));
        assertThat(reason, analysis.signature(), is(new Signer(16).sign(hashes, hashes.length)));
        for (int k = 0; k < hashes.length; k++) {
          hashOf.putIfAbsent(expected.get(k), hashes[k]);
          assertThat(reason, hashes[k], is(hashOf.get(expected.get(k))));
        }
      }
      assertThat(new HashSet<>(hashOf.values()), hasSize(hashOf.size()));
    }
  }

  @Test
  public void aProfileWithoutTheConflictGuardLosesOnlyTheFacts() {
    for (Profile profile : List.of(Profile.web(), Profile.ocr(), Profile.code())) {
      TextAnalyzer guarded = new TextAnalyzer(profile.withConflictGuard(true));
      TextAnalyzer unguarded = new TextAnalyzer(profile.withConflictGuard(false));
      TextAnalyzer plain = new TextAnalyzer(TextRules.of(profile), profile.signatureComponents());
      for (int i = 0; i < 1000; i++) {
        byte[] text = SampleTexts.nastyBytes(random);
        String reason = SampleTexts.describe(text);
        Analysis expected = plain.analyze(text);
        Analysis analysis = unguarded.analyze(text);
        assertThat(reason, guarded.analyze(text).facts(), is(expected.facts()));
        assertThat(reason, analysis.facts(), is(0L));
        assertThat(reason, analysis.textDigest(), is(expected.textDigest()));
        assertThat(reason, analysis.tokens(), is(expected.tokens()));
        assertThat(reason, analysis.setDigest(), is(expected.setDigest()));
        assertThat(reason, analysis.signature(), is(expected.signature()));
      }
    }
  }

  @Test
  public void blankTextHasNoDigestAndPunctuationHasNoShingle() {
    assertThat(analyzer.analyze(utf8("")).textDigest(), is(nullValue()));
    assertThat(analyzer.analyze(utf8(" \n\u200b\u00a0")).textDigest(), is(nullValue()));
    Analysis punctuation = analyzer.analyze(utf8("?!"));
    assertThat(punctuation.textDigest().length, is(32));
    assertThat(punctuation.shingles(), is(0));
    assertThat(punctuation.signature().length, is(0));
  }

  @Test
  public void equalShingleSetsHaveOneDigestWhateverTheirOrder() {
    long digest = analyzer.analyze(utf8("a b c a b")).setDigest();
    assertThat(analyzer.analyze(utf8("B, c, a, b, c, a")).setDigest(), is(digest));
    assertThat(analyzer.analyze(utf8("a b c a")).setDigest(), is(not(digest)));
  }

  @Test
  public void aMillionMarksOnOneLetterAreOneToken() {
    byte[] text = utf8("a" + "\u0301\u0323".repeat(500_000));
    assertThat(analyzer.analyze(text).tokens(), is(1));
    assertThat(Words.of(text).get(0).end(), is(1_000_001));
  }

  @Test
  public void wordsPointAtTheCodePointsTheyCameFrom() {
    assertThat(
        Words.of(utf8("😀 Stra\u00adße, e\u0301 𠀀ﬁ ½")),
        contains(
            new Word("strasse", 2, 9),
            new Word("é", 11, 13),
            new Word("𠀀", 14, 15),
            new Word("fi", 15, 16),
            new Word("1", 17, 18),
            new Word("2", 17, 18)));
    for (int i = 0; i < 1000; i++) {
      byte[] text = SampleTexts.nastyBytes(random);
      for (Word word : Words.of(text)) {
        String original = SampleTexts.codePoints(new String(text, UTF_8), word.start(), word.end());
        assertThat(
            SampleTexts.describe(text), SlowText.folded(original).contains(word.token()), is(true));
      }
    }
  }

  @Test
  public void asciiTextNeverLoadsIcu() throws Exception {
    URL[] withoutIcu = {location(TextAnalyzer.class), location(SimilarityHashing.class)};
    try (URLClassLoader loader =
        new URLClassLoader(withoutIcu, ClassLoader.getPlatformClassLoader())) {
      Class<?> rules = loader.loadClass(TextRules.class.getName());
      Object words = loader.loadClass(ShingleUnit.class.getName()).getField("WORDS").get(null);
      Class<?> type = loader.loadClass(TextAnalyzer.class.getName());
      Object isolated =
          type.getConstructor(rules, int.class)
              .newInstance(
                  rules
                      .getConstructor(words.getClass(), int.class, boolean.class, boolean.class)
                      .newInstance(words, 3, false, false),
                  128);
      Object analysis =
          type.getMethod("analyze", byte[].class)
              .invoke(isolated, utf8("We won't pay US$ 1 500.25 [x] in May 5% <=> + /"));
      assertThat(analysis.getClass().getMethod("tokens").invoke(analysis), is(12));
    }
  }

  /** Workspaces store these values. If this fails, old and new documents no longer match. */
  @Test
  public void storedValuesNeverChange() throws Exception {
    assertThat(
        "digests, shingles, signatures and facts; other facts need a new Facts.VERSION",
        List.of(checksums(RULES), checksums(ACCENT_RULES), checksums(CODE_RULES)),
        contains(
            "03d508fb6d2c3391 da3dd5de107182b2 9ffde131b5edb872 72f60af518a14aa5",
            "4db00819ff4a9323 c51f6d7e20161b67 95e548dc8eb429cd 0a31d2cda34a3311",
            "b26c00136f323cea 2a723c5b4a49ca51 7cfa674bcc6fa56f 975fb959484aba62"));
  }

  private static String checksums(List<TextRules> all) throws NoSuchAlgorithmException {
    Random fixed = new Random(1);
    MessageDigest digests = MessageDigest.getInstance("SHA-256");
    MessageDigest shingles = MessageDigest.getInstance("SHA-256");
    MessageDigest signatures = MessageDigest.getInstance("SHA-256");
    MessageDigest facts = MessageDigest.getInstance("SHA-256");
    for (TextRules rules : all) {
      for (int i = 0; i < 100; i++) {
        byte[] text =
            i == 0 ? utf8(SampleTexts.distinctWords("w", 2000)) : SampleTexts.nastyBytes(fixed);
        Analysis analysis = new TextAnalyzer(rules, 128).analyze(text);
        digests.update(utf8(Arrays.toString(analysis.textDigest())));
        shingles.update(
            utf8(analysis.setDigest() + Arrays.toString(new Shingler(rules).shingles(text))));
        signatures.update(analysis.signature());
        facts.update(utf8(Long.toString(analysis.facts())));
      }
    }
    return String.join(
        " ", checksum(digests), checksum(shingles), checksum(signatures), checksum(facts));
  }

  private static String checksum(MessageDigest digest) {
    return HexFormat.of().formatHex(digest.digest(), 0, 8);
  }

  private static URL location(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  private void assertFollowsThePlainRules(byte[] text) throws NoSuchAlgorithmException {
    String reason = SampleTexts.describe(text);
    String canonical = SlowText.canonical(new String(text, UTF_8));
    byte[] digest =
        canonical.isEmpty() ? null : MessageDigest.getInstance("SHA-256").digest(utf8(canonical));
    List<String> tokens = SlowText.tokens(new String(text, UTF_8), WORDS);
    Analysis analysis = analyzer.analyze(text);
    assertThat(reason, Arrays.equals(analysis.textDigest(), digest), is(true));
    assertThat(reason, analysis.tokens(), is(tokens.size()));
    assertThat(reason, Words.of(text).stream().map(Word::token).toList(), is(tokens));
  }
}

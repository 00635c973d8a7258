package dev.nearkin.pipelines.settings;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.UsageException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.junit.Test;

/** Settings files as people save them. */
public final class SettingsFileTest {
  private static final String CLEAN =
      """
      # For the crawl
      on_bridge: merge
      near:
        threshold: 0.85
        fixed_threshold: true
      fields:
        text: "Résumé text"
      """;
  private static final Map<String, String> VALUES =
      Map.of(
          "on_bridge", "merge",
          "near.threshold", "0.85",
          "near.fixed_threshold", "true",
          "fields.text", "Résumé text");

  @Test
  public void everyUsualEncodingGivesTheSameValues() {
    for (Charset charset : List.of(UTF_8, UTF_16, UTF_16LE, Charset.forName("windows-1252"))) {
      assertThat(charset.name(), SettingsFile.parse(CLEAN.getBytes(charset), "f"), is(VALUES));
    }
  }

  @Test
  public void everyUsualSpellingGivesTheSameValues() {
    for (String text :
        List.of(
            "\uFEFF" + CLEAN,
            "---\n" + CLEAN + "\n\n\u001A",
            CLEAN.replace("\n", "\r\n"),
            CLEAN.replace("\n", "\r"),
            CLEAN.replace("\n", " \t\n"),
            CLEAN.replace("  ", "\t"),
            CLEAN.replace("  threshold", "\tthreshold"),
            "```yaml\n" + CLEAN + "```\n",
            CLEAN.replace("  ", "\u00A0\u00A0"),
            CLEAN.replace(": ", ":"),
            CLEAN.replace(": ", ":\t"),
            CLEAN.replace('_', '-'),
            CLEAN.replace("near", "Near").replace("fixed_threshold", "fixedThreshold"),
            CLEAN.replace("true", "Yes").replace("merge", "MERGE"),
            CLEAN.replace("0.85", "0,85"),
            CLEAN.replace("0.85", "85 %"),
            CLEAN.replace("\"Résumé text\"", "\u201CRésumé text\u201D"),
            CLEAN.replace("near:\n  ", "near.").replace("  fixed", "fixed"),
            CLEAN.replace("fields:\n  text", "text-field"),
            CLEAN + "input:\n")) {
      assertThat(text, parse(text), is(VALUES));
    }
  }

  @Test
  public void aValueIsTakenAsItWasTyped() {
    assertThat(
        parse("fields: {id: 010, text: no}\nexact: off"),
        is(Map.of("fields.id", "010", "fields.text", "no", "exact.enabled", "false")));
    assertThat(parse("text_field: a\u200Cb"), is(Map.of("fields.text", "a\u200Cb")));
    assertThat(parse("# nothing\n"), is(Map.of()));
  }

  @Test
  public void anUnknownKeyNamesItsLineAndTheNearestKnownOne() {
    assertThat(
        refusal("near:\n  treshold: 0.9"),
        allOf(startsWith("f:2: "), containsString("Did you mean near.threshold?")));
    assertThat(refusal("shingel: 4"), containsString("Did you mean near.shingle?"));
    assertThat(refusal("text:\n  threshold: 0.9"), containsString("Did you mean near.threshold?"));
  }

  @Test
  public void whatCannotBeReadNamesItsLineAndCause() {
    assertThat(
        refusal("threshold: 0.9\nnear:\n  threshold: 0.8"),
        startsWith("f:3: near.threshold is set twice"));
    assertThat(
        refusal("\nthreshold: 1.5"), startsWith("f:2: near.threshold must be from 0.1 to 1"));
    assertThat(refusal("threshold:"), containsString("but it is empty"));
    assertThat(refusal("threshold: [0.9, 0.8]"), containsString("takes one value"));
    assertThat(refusal("threshold = 0.9"), startsWith("f:1: This is not a setting"));
    assertThat(
        refusal("near:\n  shingle: 3\n threshold: 0.9"), startsWith("f:3: This is not YAML"));
  }

  @Test
  public void indwsBlocksGiveTheSettingsThatMeanTheSame() {
    String dedup =
        """
        dedup:
          exact: false
          fuzzy: true
          fuzzy_threshold: 0.82
          fuzzy_num_perm: 256
          fuzzy_quality_margin: 0.1
          semantic: true
          semantic_hamming_threshold: 3
          semantic_jaccard_threshold: 0.7
          semantic_recent_jaccard_threshold: 0.75
          skip_within_document_chunks: false
          lossless: true
        """;
    String embedding =
        """
        embedding:
          model: sentence-transformers/all-MiniLM-L6-v2
          batch_size: 32
          device: cpu
        """;
    Map<String, String> ours =
        parse(
            """
            exact: off
            text: off
            near: {enabled: true, threshold: 0.82, signature_components: 256}
            dedup: {quality_margin: 0.1, lossless: true}
            skip_within_document_chunks: false
            concept: {auto_build: true, simhash: true, simhash_distance: 3, simhash_jaccard: 0.7,
              recent: true, recent_jaccard: 0.75, embedding_model: "", embedding_batch: 32}
            """);
    assertThat(parse(dedup + embedding), is(ours));
    assertThat(parse(dedup + embedding.indent(2)), is(ours));
    assertThat(
        refusal("embedding:\n  device: cuda"), startsWith("f:2: embedding.device is \"cuda\""));
    assertThat(
        refusal("dedup:\n  fuzzy_threshold: 7"), startsWith("f:2: dedup.fuzzy_threshold must"));
    assertThat(refusal("dedup:\n  fuzy: true"), containsString("Did you mean dedup.fuzzy?"));
  }

  private static Map<String, String> parse(String text) {
    return SettingsFile.parse(text.getBytes(UTF_8), "f");
  }

  private static String refusal(String text) {
    return assertThrows(UsageException.class, () -> parse(text)).getMessage();
  }
}

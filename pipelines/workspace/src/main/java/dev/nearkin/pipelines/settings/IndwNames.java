package dev.nearkin.pipelines.settings;

import dev.nearkin.pipelines.fault.UsageException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The names that INDW's configuration has for settings, in its dedup and embedding blocks. */
final class IndwNames {
  private static final String DEVICE = "embedding.device";
  private static final int MOST_TYPING_ERRORS = 2;

  private static final Map<String, List<String>> OURS =
      new TreeMap<>(
          Map.ofEntries(
              // INDW has one switch for equal texts, where nearkin has two levels.
              entry("dedup.exact", "exact.enabled", "text.enabled"),
              entry("dedup.fuzzy", "near.enabled"),
              entry("dedup.fuzzy_threshold", "near.threshold"),
              entry("dedup.fuzzy_num_perm", "near.signature_components"),
              entry("dedup.fuzzy_quality_margin", SettingTable.QUALITY_MARGIN),
              entry("dedup.semantic", "concept.simhash", "concept.recent", "concept.auto_build"),
              entry("dedup.semantic_hamming_threshold", "concept.simhash_distance"),
              entry("dedup.semantic_jaccard_threshold", "concept.simhash_jaccard"),
              entry("dedup.semantic_recent_jaccard_threshold", "concept.recent_jaccard"),
              entry("dedup.skip_within_document_chunks", "skip_within_document_chunks"),
              entry("embedding.enabled", "concept.embeddings"),
              entry("embedding.model", "concept.embedding_model"),
              entry("embedding.batch_size", "concept.embedding_batch"),
              entry(DEVICE)));

  private IndwNames() {}

  /** Whether it is the embedding block, which may stand by itself or within the dedup block. */
  static boolean isEmbeddingBlock(String key) {
    return Set.of("embedding", "dedupembedding").contains(Spelling.bare(key));
  }

  /**
   * The settings that one of INDW's names stands for; nothing for any other name.
   *
   * @throws UsageException for a misspelled one, and for a device that is not the processor
   */
  static Optional<List<Setting>> find(String key, String value, String place) {
    String name = Spelling.nearest(key, OURS.keySet());
    int errors = Spelling.errors(key, name);
    if (errors > MOST_TYPING_ERRORS || SettingTable.find(key).isPresent()) {
      return Optional.empty();
    } else if (errors > 0) {
      throw new UsageException(
          "%sThere is no setting %s. Did you mean %s?".formatted(place, Spelling.quote(key), name));
    } else if (name.equals(DEVICE) && !Set.of("cpu", "auto", "").contains(Spelling.bare(value))) {
      throw new UsageException(
          "%s%s is %s, but the model runs on the processor only. Write cpu."
              .formatted(place, DEVICE, Spelling.quote(value)));
    }
    return Optional.of(
        OURS.getOrDefault(name, List.of()).stream()
            .map(ours -> SettingTable.require(ours, place))
            .toList());
  }

  private static Map.Entry<String, List<String>> entry(String theirs, String... ours) {
    return Map.entry(theirs, List.of(ours));
  }
}

package dev.nearkin.pipelines.resolve;

import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Level;
import org.apache.beam.sdk.annotations.Internal;

/**
 * A stored document that a new one matches directly.
 *
 * @param id the stored document
 * @param level the strictest level at which the two match
 * @param score the Jaccard similarity of their shingles at {@code near}, and otherwise 1
 * @param conflict whether their facts, such as numbers, differ, so that neither is a mere copy
 */
public record Match(DocumentId id, Level level, double score, boolean conflict) {
  @Internal
  public Match {}
}

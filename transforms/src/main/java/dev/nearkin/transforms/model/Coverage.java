package dev.nearkin.transforms.model;

import dev.nearkin.transforms.internal.codec.RecordSchemas;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * How much of one text stands in a document, counted on both texts.
 *
 * @param ordinal the ordinal of {@code id}
 * @param id the contained document, or the reference item
 * @param sourceOrdinal the ordinal of {@code source}
 * @param source the document in which it stands
 * @param tokens how many tokens the first has
 * @param share the share of them that lie in a run that the source has too
 * @param longestRun the most tokens in a row that both have
 * @param altered whether any of the spans is altered
 * @param spans the copied passages, in the order of the first text
 */
@DefaultSchema(RecordSchemas.class)
public record Coverage(
    long ordinal,
    DocumentId id,
    long sourceOrdinal,
    DocumentId source,
    int tokens,
    double share,
    int longestRun,
    boolean altered,
    List<Span> spans) {
  @Internal
  public Coverage {}

  /** The coder that Beam infers, which has the schema. */
  public static Coder<Coverage> coder() {
    return RecordSchemas.coder(Coverage.class);
  }
}

package dev.nearkin.transforms.model;

import dev.nearkin.transforms.internal.codec.RecordSchemas;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * A run of tokens that many documents of one domain have.
 *
 * @param id a hash of its domain and tokens, in hexadecimal
 * @param documents how many documents have it
 * @param groups how many groups those are in
 * @param tokens its length
 * @param text as the first document writes it
 * @param firstOrdinal the ordinal of {@code first}
 * @param first the first encountered document that has it
 * @param start the code point at which it first starts there
 * @param end the code point after its last
 */
@DefaultSchema(RecordSchemas.class)
public record Passage(
    String id,
    long documents,
    long groups,
    int tokens,
    String text,
    long firstOrdinal,
    DocumentId first,
    int start,
    int end) {
  @Internal
  public Passage {}

  /** The coder that Beam infers, which has the schema. */
  public static Coder<Passage> coder() {
    return RecordSchemas.coder(Passage.class);
  }
}

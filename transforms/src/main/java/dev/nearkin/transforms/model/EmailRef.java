package dev.nearkin.transforms.model;

import dev.nearkin.transforms.internal.codec.RecordSchemas;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * Another email of the same thread.
 *
 * @param ordinal its place in encounter order
 * @param id its identity
 */
@DefaultSchema(RecordSchemas.class)
public record EmailRef(long ordinal, DocumentId id) {
  @Internal
  public EmailRef {}
}

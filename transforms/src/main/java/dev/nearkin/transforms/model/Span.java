package dev.nearkin.transforms.model;

import dev.nearkin.transforms.internal.codec.RecordSchemas;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * A copied passage, with the small edits inside it, and the stretch that it came from. Offsets
 * count code points from 0, and ends are exclusive.
 *
 * @param start where it starts in the covered text
 * @param end where it ends there
 * @param sourceStart where it starts in the text that has it too
 * @param sourceEnd where it ends there
 * @param altered whether the facts of the two differ
 */
@DefaultSchema(RecordSchemas.class)
public record Span(int start, int end, int sourceStart, int sourceEnd, boolean altered) {}

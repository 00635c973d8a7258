package dev.nearkin.pipelines.resolve;

import dev.nearkin.transforms.model.DocumentId;

/**
 * A hit that a representative stands in for.
 *
 * @param similarity the Jaccard similarity of the two
 */
public record Alternate(DocumentId id, double similarity) {}

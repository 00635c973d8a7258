/**
 * Turns files into records: listing, splitting and every input format. Only {@code ReadDocuments}
 * is public API. Uses {@code storage} and {@code parquet}, and knows no workspace.
 */
@NullMarked
package dev.nearkin.pipelines.read;

import org.jspecify.annotations.NullMarked;

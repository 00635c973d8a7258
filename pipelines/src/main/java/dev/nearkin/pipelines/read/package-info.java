/**
 * Turns files into records: listing, splitting and every input format. Only {@code ReadDocuments}
 * is public API. Uses its sub-packages and {@code storage}, and knows no workspace.
 */
@NullMarked
package dev.nearkin.pipelines.read;

import org.jspecify.annotations.NullMarked;

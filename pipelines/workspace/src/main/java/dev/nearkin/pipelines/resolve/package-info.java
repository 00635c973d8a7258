/**
 * Answers one requester in the caller's process. {@link dev.nearkin.pipelines.resolve.Resolver}
 * folds search hits into one representative for each set of duplicates, and {@link
 * dev.nearkin.pipelines.resolve.MatchFinder} finds the stored documents that a new text matches.
 * Uses {@code ledger}, {@code settings}, {@code workspace} and the rules of matching and standing
 * in, and starts no pipeline.
 */
@NullMarked
package dev.nearkin.pipelines.resolve;

import org.jspecify.annotations.NullMarked;

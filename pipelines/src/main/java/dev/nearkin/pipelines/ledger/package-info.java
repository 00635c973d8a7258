/**
 * Internal. What people decided, which no run discards. It starts no pipeline. Uses {@code
 * workspace} and {@code table}.
 */
@NullMarked
package dev.nearkin.pipelines.ledger;

import org.jspecify.annotations.NullMarked;

/**
 * Internal: what a text's canonical form, tokens, shingles and facts are, and where two texts
 * differ. Plain classes over UTF-8 bytes; may use the model, never Beam.
 */
@NullMarked
package dev.nearkin.transforms.internal.text;

import org.jspecify.annotations.NullMarked;

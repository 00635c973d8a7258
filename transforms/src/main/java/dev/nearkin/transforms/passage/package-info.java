/**
 * What documents share without being copies: containment, overlap with a reference, and repeated
 * passages. Uses the model and {@code internal}.
 */
@NullMarked
package dev.nearkin.transforms.passage;

import org.jspecify.annotations.NullMarked;

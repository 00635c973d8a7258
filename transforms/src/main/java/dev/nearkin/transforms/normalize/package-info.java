/** The first stage: from a text to its fingerprint. Uses the model and {@code internal}. */
@NullMarked
package dev.nearkin.transforms.normalize;

import org.jspecify.annotations.NullMarked;

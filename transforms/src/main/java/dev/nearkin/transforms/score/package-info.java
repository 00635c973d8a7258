/**
 * The third stage: from candidates to verified edges. Uses the model, {@code normalize} and {@code
 * internal}.
 */
@NullMarked
package dev.nearkin.transforms.score;

import org.jspecify.annotations.NullMarked;

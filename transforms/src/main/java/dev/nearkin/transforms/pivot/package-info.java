/**
 * The fifth stage: from components to groups with ids and pivots. Uses the model and {@code
 * internal}.
 */
@NullMarked
package dev.nearkin.transforms.pivot;

import org.jspecify.annotations.NullMarked;

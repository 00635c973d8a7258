/**
 * Internal. When one document may stand in for another, and the plan of which to remove. Uses the
 * model, {@code normalize}, {@code score} and {@code internal}.
 */
@NullMarked
package dev.nearkin.transforms.standin;

import org.jspecify.annotations.NullMarked;

/**
 * Internal. The concept level: {@code FindConcepts} and its middle stages. Uses its sub-packages
 * and {@code internal}.
 */
@NullMarked
package dev.nearkin.transforms.concept;

import org.jspecify.annotations.NullMarked;

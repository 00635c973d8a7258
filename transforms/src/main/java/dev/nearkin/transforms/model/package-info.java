/**
 * The profile, and the elements that flow between the stages. Uses only {@code internal.codec}. Of
 * the records here the accessors are public API; their constructors and codecs are internal.
 */
@NullMarked
package dev.nearkin.transforms.model;

import org.jspecify.annotations.NullMarked;

/**
 * {@link dev.nearkin.transforms.FindDuplicates}, which composes the stages in the packages below.
 */
@NullMarked
package dev.nearkin.transforms;

import org.jspecify.annotations.NullMarked;

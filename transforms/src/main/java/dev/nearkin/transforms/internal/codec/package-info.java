/** Internal. Compact binary forms of elements, for shuffles and coders. Uses nothing else. */
@NullMarked
package dev.nearkin.transforms.internal.codec;

import org.jspecify.annotations.NullMarked;

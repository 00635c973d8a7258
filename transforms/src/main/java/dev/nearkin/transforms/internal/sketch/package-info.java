/** Internal. Which pairs the signatures propose. Uses the model. */
@NullMarked
package dev.nearkin.transforms.internal.sketch;

import org.jspecify.annotations.NullMarked;

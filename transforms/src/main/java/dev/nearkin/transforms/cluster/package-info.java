/** The fourth stage: from edges to components. Uses the model and {@code internal}. */
@NullMarked
package dev.nearkin.transforms.cluster;

import org.jspecify.annotations.NullMarked;

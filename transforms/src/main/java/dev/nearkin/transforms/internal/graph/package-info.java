/** Internal. Union-find on primitive arrays. Uses nothing else. */
@NullMarked
package dev.nearkin.transforms.internal.graph;

import org.jspecify.annotations.NullMarked;

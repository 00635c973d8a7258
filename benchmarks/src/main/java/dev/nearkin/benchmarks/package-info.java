/** JMH benchmarks of the hot loops, on seeded synthetic input. May use transforms. */
@NullMarked
package dev.nearkin.benchmarks;

import org.jspecify.annotations.NullMarked;

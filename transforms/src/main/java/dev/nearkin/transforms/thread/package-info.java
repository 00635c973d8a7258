/** Threads, inclusive emails and the copies of one message. Uses the corpus of {@code passage}. */
@NullMarked
package dev.nearkin.transforms.thread;

import org.jspecify.annotations.NullMarked;

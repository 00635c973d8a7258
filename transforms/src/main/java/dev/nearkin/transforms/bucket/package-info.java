/**
 * The second stage: from fingerprints to buckets of candidates. Uses the model and {@code
 * internal}.
 */
@NullMarked
package dev.nearkin.transforms.bucket;

import org.jspecify.annotations.NullMarked;

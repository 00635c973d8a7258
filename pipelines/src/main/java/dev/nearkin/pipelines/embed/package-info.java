/**
 * Internal. Sentence embeddings on ONNX Runtime, offline. Uses {@code storage} and the transforms'
 * {@code Embedder}.
 */
@NullMarked
package dev.nearkin.pipelines.embed;

import org.jspecify.annotations.NullMarked;

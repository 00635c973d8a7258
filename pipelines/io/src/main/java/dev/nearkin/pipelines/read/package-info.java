/**
 * {@link dev.nearkin.pipelines.read.ReadDocuments}, with the fields that it reads and the rejects
 * that it gives. The packages below do the work, and know no workspace.
 *
 * <p>In order, {@code inputs} lists and checks the files, {@code split} cuts them into batches,
 * {@code records} opens each, {@code decode} and {@code rows} turn its bytes into rows, and {@code
 * fields} says what their values mean.
 */
@NullMarked
package dev.nearkin.pipelines.read;

import org.jspecify.annotations.NullMarked;

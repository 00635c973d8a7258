/** Internal. The jobs that search the stored texts: a passage build, and an overlap. */
@NullMarked
package dev.nearkin.pipelines.jobs.passages;

import org.jspecify.annotations.NullMarked;

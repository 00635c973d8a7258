/** The jobs that search the stored texts for passages: a build, and an overlap with a reference. */
@NullMarked
package dev.nearkin.pipelines.jobs.passages;

import org.jspecify.annotations.NullMarked;

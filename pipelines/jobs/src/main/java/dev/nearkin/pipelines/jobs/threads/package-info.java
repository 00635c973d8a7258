/** Internal. The job that threads the stored emails. */
@NullMarked
package dev.nearkin.pipelines.jobs.threads;

import org.jspecify.annotations.NullMarked;

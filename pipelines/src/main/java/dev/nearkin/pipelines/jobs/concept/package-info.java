/**
 * Internal. The job that builds concept groups. Uses {@code jobs}, {@code jobs.parts}, {@code
 * embed} and the concept transforms.
 */
@NullMarked
package dev.nearkin.pipelines.jobs.concept;

import org.jspecify.annotations.NullMarked;

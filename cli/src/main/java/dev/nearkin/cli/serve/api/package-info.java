/**
 * Internal. The routes of the API, each a call to a query or a job. Uses {@code access} and the
 * pipelines module.
 */
@NullMarked
package dev.nearkin.cli.serve.api;

import org.jspecify.annotations.NullMarked;

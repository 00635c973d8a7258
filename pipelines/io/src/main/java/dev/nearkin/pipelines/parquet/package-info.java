/**
 * Internal. Parquet files on any storage, read and written by pages, without Hadoop's runtime,
 * whose start-up takes longer than a query. Uses {@code storage}, and the byte codec of {@code
 * transforms}.
 */
@NullMarked
package dev.nearkin.pipelines.parquet;

import org.jspecify.annotations.NullMarked;

/**
 * Internal. Outlook's PST and OST files, through java-libpst. Uses {@code decode} and {@code
 * natives}.
 */
@NullMarked
package dev.nearkin.pipelines.extract.store;

import org.jspecify.annotations.NullMarked;

/**
 * Internal. The text of native files, and the members of mail and archives. Fetches nothing, and
 * calls no program but Tesseract, if asked. Uses {@code decode} and {@code rows}, and implements
 * {@code natives}.
 */
@NullMarked
package dev.nearkin.pipelines.extract;

import org.jspecify.annotations.NullMarked;

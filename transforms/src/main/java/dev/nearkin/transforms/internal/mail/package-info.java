/** Internal. The headers, dates and quotations of emails. Uses {@code text}. */
@NullMarked
package dev.nearkin.transforms.internal.mail;

import org.jspecify.annotations.NullMarked;

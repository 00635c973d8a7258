/**
 * Internal. Classes in the package of java-libpst, for what that library does not make public. Uses
 * only the library.
 */
@NullMarked
package com.pff;

import org.jspecify.annotations.NullMarked;

/** Internal. How data looks in a terminal, a spreadsheet or a pipe. Knows no command. */
@NullMarked
package dev.nearkin.cli.output;

import org.jspecify.annotations.NullMarked;

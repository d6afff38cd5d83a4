/** Tests of {@code weft inspect}, and of the report that {@code --timeout} prints. */
@NullMarked
package dev.weft.tests.inspect;

import org.jspecify.annotations.NullMarked;

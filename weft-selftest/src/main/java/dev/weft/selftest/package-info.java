/** */
@NullMarked
package dev.weft.selftest;

import org.jspecify.annotations.NullMarked;

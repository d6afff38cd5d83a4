/**
 * Time, parking, sleeping and threads, behind one interface that a simulator can replace. Uses the
 * linux package. Any thread may call it.
 */
@NullMarked
package dev.weft.fabric.platform;

import org.jspecify.annotations.NullMarked;

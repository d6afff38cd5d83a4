/**
 * Many streams of bytes over one pair of pipes, such as those of ssh. It uses only the JDK. A trunk
 * has a thread that reads, one that writes, and one that watches for silence.
 */
@NullMarked
package dev.weft.cli.trunk;

import org.jspecify.annotations.NullMarked;

/**
 * Facts about this machine and this installation: jars, JDK, environment, processors. Uses the JDK
 * alone, on the main thread.
 */
@NullMarked
package dev.weft.cli.host;

import org.jspecify.annotations.NullMarked;

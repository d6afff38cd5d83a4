/**
 * What a job asks of a host, and how this machine does it: preparing programs, and starting and
 * ending processes. It uses {@code host}, {@code program} and {@code output}. A thread waits for
 * each process.
 */
@NullMarked
package dev.weft.cli.site;

import org.jspecify.annotations.NullMarked;

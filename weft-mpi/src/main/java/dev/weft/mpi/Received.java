package dev.weft.mpi;

import org.jspecify.annotations.Nullable;

/**
 * An object that has been received, and where it came from.
 *
 * @param value a copy of what was sent
 * @param status its source and tag, and how many bytes it took
 * @param <T> what the receiver takes it for
 */
public record Received<T extends @Nullable Object>(T value, Status status) {}

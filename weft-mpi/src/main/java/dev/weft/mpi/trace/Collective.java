package dev.weft.mpi.trace;

/**
 * A collective that a rank takes part in.
 *
 * @param kind such as "reduce"
 * @param number on its communicator, from 1. Blocking ones and requests are counted apart.
 * @param call such as "reduce with SUM and root 0"
 * @param isBlocking if not, it is a request, which belongs to no thread
 */
public record Collective(
    String kind, int number, String communicator, String call, boolean isBlocking) {}

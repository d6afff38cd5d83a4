package mpi;

/** A handle that can be given up. */
public interface Freeable {
  void free() throws MPIException;
}

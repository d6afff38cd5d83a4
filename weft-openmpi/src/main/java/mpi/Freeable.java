package mpi;

/** A handle that can be given up. */
public interface Freeable {
  /** Gives up the handle, which is not to be used afterwards. */
  void free() throws MPIException;
}

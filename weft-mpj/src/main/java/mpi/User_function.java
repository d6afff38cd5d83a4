package mpi;

/** How an {@link Op} of the program's own combines items. */
public abstract class User_function {
  /** For subclasses. */
  public User_function() {}

  /**
   * Sets each item of {@code inoutvec} to that of {@code invec} combined with it. One call has all
   * the items of a reduction. Unless the operation commutes, {@code invec} is of the lower ranks.
   */
  public abstract void Call(
      Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype)
      throws MPIException;
}

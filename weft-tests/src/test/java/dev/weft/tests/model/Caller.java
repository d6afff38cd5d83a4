package dev.weft.tests.model;

/** Makes the call of a case through one of the APIs. */
interface Caller {
  /** Whether the API has such a call. */
  boolean offers(Case c);

  /**
   * Makes the call, and returns what waits for its end. A call in place has one side only, and the
   * other is null. A side that does not matter at this rank has no blocks.
   */
  Runnable start(Case c, int root, Side in, Side out);
}

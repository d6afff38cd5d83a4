package dev.weft.tests.model;

/** A collective, and what its two buffers hold. */
enum Collective {
  BCAST(Holds.ONE, Holds.ONE),
  GATHER(Holds.ONE, Holds.EQUAL),
  GATHER_V(Holds.ONE, Holds.VARYING),
  SCATTER(Holds.EQUAL, Holds.ONE),
  SCATTER_V(Holds.VARYING, Holds.ONE),
  ALL_GATHER(Holds.ONE, Holds.EQUAL),
  ALL_GATHER_V(Holds.ONE, Holds.VARYING),
  ALL_TO_ALL(Holds.EQUAL, Holds.EQUAL),
  ALL_TO_ALL_V(Holds.VARYING, Holds.VARYING),
  ALL_TO_ALL_W(Holds.MIXED, Holds.MIXED),
  REDUCE(Holds.ONE, Holds.ONE),
  ALL_REDUCE(Holds.ONE, Holds.ONE),
  REDUCE_SCATTER(Holds.EQUAL, Holds.ONE),
  REDUCE_SCATTER_V(Holds.CONSECUTIVE, Holds.ONE),
  SCAN(Holds.ONE, Holds.ONE),
  EXCLUSIVE_SCAN(Holds.ONE, Holds.ONE),
  NEIGHBOR_ALL_GATHER(Holds.ONE, Holds.EQUAL),
  NEIGHBOR_ALL_GATHER_V(Holds.ONE, Holds.VARYING),
  NEIGHBOR_ALL_TO_ALL(Holds.EQUAL, Holds.EQUAL),
  NEIGHBOR_ALL_TO_ALL_V(Holds.VARYING, Holds.VARYING);

  /** One block, or one for each peer. */
  enum Holds {
    ONE,
    EQUAL,
    /** Of any lengths, one after another. */
    CONSECUTIVE,
    /** Of any lengths, anywhere. */
    VARYING,
    /** Of any lengths and types, anywhere. */
    MIXED;

    boolean isUneven() {
      return this != ONE && this != EQUAL;
    }
  }

  final Holds input;
  final Holds output;

  Collective(Holds input, Holds output) {
    this.input = input;
    this.output = output;
  }

  boolean onlyRootSends() {
    return this == BCAST || this == SCATTER || this == SCATTER_V;
  }

  boolean onlyRootReceives() {
    return this == GATHER || this == GATHER_V || this == REDUCE;
  }

  boolean isScan() {
    return name().endsWith("SCAN");
  }

  boolean combines() {
    return name().contains("REDUCE") || isScan();
  }

  boolean needsNeighbors() {
    return name().startsWith("NEIGHBOR");
  }
}

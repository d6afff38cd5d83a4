package dev.weft.mpi.core;

/** A collective, as its messages name it, so that ranks which are in different ones find out. */
public enum Kind {
  BARRIER("barrier"),
  BCAST("bcast"),
  GATHER("gather"),
  GATHER_V("gatherv"),
  SCATTER("scatter"),
  SCATTER_V("scatterv"),
  ALL_GATHER("allGather"),
  ALL_GATHER_V("allGatherv"),
  ALL_TO_ALL("allToAll"),
  ALL_TO_ALL_V("allToAllv"),
  REDUCE("reduce"),
  ALL_REDUCE("allReduce"),
  REDUCE_SCATTER("reduceScatter"),
  SCAN("scan"),
  EXCLUSIVE_SCAN("exclusive scan"),
  NEIGHBOR_ALL_GATHER("neighborAllGather"),
  NEIGHBOR_ALL_TO_ALL("neighborAllToAll"),
  FINALIZE("Finalize"),

  DUP("dup"),
  SPLIT("split"),
  CREATE("group"),
  BRIDGE("intercommunicator"),
  MERGE("merge"),
  GRID("grid"),
  GRAPH("graph"),
  WINDOW("window"),
  FENCE("fence"),
  WINDOW_CLOSE("closing of a window"),
  FILE("file"),
  FILE_ACCESS("access to a file"),

  SPAWN("spawn"),
  ACCEPT("accept"),
  CONNECT("connect"),
  DISCONNECT("disconnect"),
  AGREE("agree"),
  SHRINK("shrink"),
  POOL("task pool");

  final String label;

  Kind(String label) {
    this.label = label;
  }

  /** Whether no member of a communicator of one group can finish it until all have entered it. */
  public boolean needsEveryone() {
    return switch (this) {
      case BARRIER,
          FINALIZE,
          FENCE,
          WINDOW_CLOSE,
          ALL_REDUCE,
          ALL_GATHER,
          ALL_TO_ALL,
          DUP,
          SPLIT,
          CREATE,
          AGREE,
          SHRINK,
          POOL ->
          true;
      default -> false;
    };
  }
}

package dev.weft.tests.model;

import java.util.List;
import mpi.MPI;

/**
 * A communicator as the model sees it. A process is known by its rank in the world.
 *
 * @param own the processes of this one's group, in rank order
 * @param sources those that it receives from
 * @param destinations those that it sends to
 */
record Peers(int self, List<Integer> own, List<Integer> sources, List<Integer> destinations) {
  static Peers within(int self, List<Integer> group) {
    return new Peers(self, group, group, group);
  }

  static Peers between(int self, List<Integer> own, List<Integer> remote) {
    return new Peers(self, own, remote, remote);
  }

  int rank() {
    return own.indexOf(self);
  }

  /** For a communicator without a topology. */
  boolean isInter() {
    return !sources.contains(self);
  }

  /** What this process passes to name another as the root. */
  int rootArgument(int root) {
    if (sources.contains(root)) {
      return sources.indexOf(root);
    }
    return root == self ? MPI.ROOT : MPI.PROC_NULL;
  }
}

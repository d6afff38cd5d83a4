package dev.weft.mpi.report;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Whom a wait is for, as the edges of a wait graph. */
public final class Needs {
  private Needs() {}

  /** Sets of ranks. The wait needs one rank of each set, so a larger set is an OR. */
  public static List<SortedSet<Long>> of(Scene scene, Statement rank, Wait wait) {
    SequencedSet<SortedSet<Long>> needs = new LinkedHashSet<>();
    if (wait.collective().isPresent()) {
      addEach(scene.awaited(rank, wait), needs);
    } else if (!wait.needsAll() && wait.count() > 1) {
      needs.add(scene.awaited(rank, wait));
    } else {
      for (Envelope operation : wait.operations()) {
        if (operation.looks() && operation.peer() == Envelope.ANY) {
          needs.add(scene.awaited(rank, operation));
        } else {
          addEach(scene.awaited(rank, operation), needs);
        }
      }
    }
    return needs.stream().filter(peers -> !peers.isEmpty()).toList();
  }

  private static void addEach(Set<Long> peers, Set<SortedSet<Long>> needs) {
    peers.forEach(peer -> needs.add(new TreeSet<>(Set.of(peer))));
  }
}

package dev.weft.mpi.report;

import dev.weft.mpi.core.Members;
import dev.weft.mpi.error.CallSite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Builds the statement of a rank that is blocked in a receive on the world. */
final class Sketch {
  static final long WORLD = 5;

  private final int rank;
  private final int size;
  private final List<Envelope> operations = new ArrayList<>();
  final List<Statement.Lane> lanes = new ArrayList<>();
  boolean needsAll = true;
  boolean survives;
  boolean lacksBudget;
  long serial = 1;
  Statement.Threads threads = new Statement.Threads(Statement.Stir.STILL, 0, List.of());

  Sketch(int rank, int size, long... sources) {
    this.rank = rank;
    this.size = size;
    for (long source : sources) {
      add(Envelope.Role.RECEIVE, source);
    }
  }

  Sketch add(Envelope.Role role, long peer) {
    operations.add(
        new Envelope(
            role, Envelope.Space.POINT_TO_POINT, WORLD, peer, 0, 0, 0, /* isMoving= */ false));
    return this;
  }

  Sketch lane(long peer, long sent, long consumed, boolean isBusy) {
    lanes.add(new Statement.Lane(peer, "shm", sent, consumed, isBusy, 0, Statement.End.NONE));
    return this;
  }

  Sketch with(Consumer<Sketch> change) {
    change.accept(this);
    return this;
  }

  Statement build() {
    Wait wait =
        new Wait(
            "main",
            serial,
            0,
            Wait.Mode.BLOCKED,
            new CallSite("recv", "Ring.java:9"),
            needsAll,
            operations,
            operations.size());
    Statement.Comm world =
        new Statement.Comm(
            WORLD, "world", Members.range(0, size).toRuns(), 0, /* isInternal= */ false, 0, 0, 0);
    return new Statement(
        rank,
        1,
        size,
        0,
        /* isClosing= */ false,
        /* mayBeStuck= */ true,
        survives,
        lacksBudget,
        0,
        0,
        List.of(wait),
        List.of(),
        lanes,
        List.of(world),
        List.of(),
        threads,
        Statement.Details.NONE);
  }

  static Scene scene(Sketch... ranks) {
    return new Scene(Stream.of(ranks).map(Sketch::build).toList(), Map.of());
  }
}

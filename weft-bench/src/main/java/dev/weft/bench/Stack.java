package dev.weft.bench;

import java.util.List;
import java.util.function.Function;

/**
 * An MPI that can run the ranks' program, and a column of the table.
 *
 * @param command the command that starts a job, less the program's arguments
 */
public record Stack(String name, Role role, Function<Shape, List<String>> command) {
  /** What a column is there for. */
  public enum Role {
    /** The build that is being measured. */
    SUBJECT,
    /** Ratios are taken against the fastest of these. */
    RIVAL,
    /** Only shown. */
    BYSTANDER,
    /** Runs what the hardware needs at least, in place of each case that has such a floor. */
    FLOOR
  }

  boolean runs(Case measured) {
    return role != Role.FLOOR || measured.floor().isPresent();
  }

  Work workFor(Case measured) {
    return role == Role.FLOOR ? measured.floor().orElseThrow() : measured.work();
  }
}

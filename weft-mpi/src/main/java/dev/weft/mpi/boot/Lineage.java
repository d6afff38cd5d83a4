package dev.weft.mpi.boot;

import java.util.List;
import java.util.Optional;

/**
 * How a job came to be. The jobs of one launcher are a <em>family</em>. They are numbered from 1 in
 * the order of their start, and their ids are consecutive likewise.
 *
 * @param programs how many ranks run each of its programs
 * @param parent the rank that spawned it, if one did
 */
public record Lineage(int number, List<Integer> programs, Optional<Parent> parent) {
  /** The number of the job that the user started. */
  public static final int FIRST = 1;

  /** A rank, and the number of its job. */
  public record Parent(int job, int rank) {}

  public Lineage {
    programs = List.copyOf(programs);
  }

  /** Which of the programs a rank runs, counted from 0. */
  public int programOf(int rank) {
    int program = 0;
    while (rank >= firstRankOf(program + 1)) {
      program++;
    }
    return program;
  }

  public int firstRankOf(int program) {
    return programs.subList(0, program).stream().mapToInt(Integer::intValue).sum();
  }

  public int size() {
    return firstRankOf(programs.size());
  }

  /** What a rank is called where it is the subject. Most runs have no job but the first. */
  public static String name(int job, int rank) {
    return "rank " + rank + (job == FIRST ? "" : " of job " + job);
  }
}

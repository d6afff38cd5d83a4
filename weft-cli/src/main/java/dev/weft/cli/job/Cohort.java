package dev.weft.cli.job;

import dev.weft.cli.program.Executable;
import dev.weft.cli.program.Preparer;
import dev.weft.cli.program.Program;
import dev.weft.mpi.boot.Lineage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The ranks of one job. Events name a rank by its <em>process</em> number, which counts through all
 * the jobs of the launcher, and in the first job is the same as the rank.
 */
record Cohort(
    Lineage lineage, int firstProcess, List<Program> programs, String secret, Exchange exchange) {

  int number() {
    return lineage.number();
  }

  int size() {
    return exchange.size();
  }

  boolean has(int process) {
    return process >= firstProcess && process < firstProcess + size();
  }

  /** What each rank executes. */
  List<Executable> prepare(Preparer preparer) {
    List<Executable> executables = new ArrayList<>();
    for (Program program : programs) {
      executables.addAll(Collections.nCopies(program.ranks(), preparer.prepare(program)));
    }
    return executables;
  }

  /** Leaves out the secret. */
  @Override
  public String toString() {
    return "job " + number();
  }
}

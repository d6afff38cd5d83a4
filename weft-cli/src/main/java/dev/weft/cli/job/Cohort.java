package dev.weft.cli.job;

import dev.weft.cli.inspect.Journal;
import dev.weft.cli.place.HostName;
import dev.weft.cli.program.Program;
import dev.weft.mpi.boot.Lineage;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The ranks of one job. Events name a rank by its <em>process</em> number, which counts through all
 * the jobs of the launcher, and in the first job is the same as the rank.
 *
 * @param hosts that of each rank
 */
record Cohort(
    Lineage lineage,
    int firstProcess,
    List<JobSpec.Part> parts,
    List<HostName> hosts,
    String secret,
    Exchange exchange) {

  int number() {
    return lineage.number();
  }

  int size() {
    return exchange.size();
  }

  boolean has(int process) {
    return process >= firstProcess && process < firstProcess + size();
  }

  /** The programs that have ranks on a host, by their indexes. */
  Map<Integer, Program> programsOn(HostName host) {
    Map<Integer, Program> programs = new TreeMap<>();
    for (int index = 0; index < parts.size(); index++) {
      if (hosts
          .subList(lineage.firstRankOf(index), lineage.firstRankOf(index + 1))
          .contains(host)) {
        programs.put(index, parts.get(index).program());
      }
    }
    return programs;
  }

  /** Tells {@code weft inspect} of it. */
  void enter(Journal journal, Family family) {
    List<Integer> numbers =
        family.staysHere() ? List.of() : hosts.stream().map(family.hosts::indexOf).toList();
    journal.started(number(), firstProcess, size(), numbers);
  }

  /** Leaves out the secret. */
  @Override
  public String toString() {
    return "job " + number();
  }
}

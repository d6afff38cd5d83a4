package dev.weft.cli.job;

import dev.weft.cli.place.Berth;
import dev.weft.cli.place.HostList;
import dev.weft.cli.place.HostName;
import dev.weft.cli.place.Layout;
import dev.weft.cli.program.Program;
import dev.weft.mpi.boot.Lineage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Gives a job's ranks their hosts, and makes its programs ready there. Any thread may call it. */
final class Planner {
  private final Family family;
  private final Sites sites;

  /** The hosts of the first job, measured. Spawned jobs use them too. */
  private volatile Layout pool = Layout.ONLY_HERE;

  Planner(Family family, Sites sites) {
    this.family = family;
    this.sites = sites;
  }

  /**
   * Adds a job to the family.
   *
   * @throws LaunchException if it cannot run, in which case it has left the family again
   */
  Cohort plan(List<JobSpec.Part> parts, Optional<Lineage.Parent> parent)
      throws IOException, InterruptedException {
    List<JobSpec.Part> measured = new ArrayList<>();
    for (JobSpec.Part part : parts) {
      measured.add(measure(part));
      if (parent.isEmpty()) {
        measured.getLast().layout().checkRoomFor(measured.getLast().program().ranks());
      }
    }
    if (parent.isEmpty()) {
      Map<HostName, Berth> berths = new LinkedHashMap<>();
      measured.forEach(
          part -> part.layout().berths().forEach(it -> berths.putIfAbsent(it.host(), it)));
      pool = new Layout(List.copyOf(berths.values()), measured.getFirst().layout().mapping());
    }
    Cohort cohort = family.add(measured, parent);
    try {
      sites.each(
          cohort.hosts().stream().distinct().toList(),
          (host, site) ->
              site.prepare(cohort.number(), cohort.programsOn(host), family.ranksOn(host)));
      return cohort;
    } catch (RuntimeException failure) {
      family.remove(cohort.number());
      throw failure;
    }
  }

  /**
   * Where spawned ranks go.
   *
   * @param hosts a choice as for {@code --host}, or nothing for all
   * @param asker the host that {@code localhost} means
   */
  Layout layoutFor(String hosts, HostName asker) {
    Layout all = pool;
    if (hosts.isEmpty()) {
      // The slots of a lost host only look free.
      return new Layout(
          all.berths().stream().filter(it -> !sites.isLost(it.host())).toList(), all.mapping());
    }
    String name = asker.name().contains(":") ? "[" + asker + "]" : asker.name();
    String list = hosts.replaceAll("(?i)(^|,)\\s*localhost\\s*(?=[:,]|$)", "$1" + name);
    return new Layout(
        HostList.parse("host", List.of(list)).among(all.berths(), "this job"), all.mapping());
  }

  private JobSpec.Part measure(JobSpec.Part part) throws InterruptedException {
    Layout wanted = part.layout();
    Map<HostName, Integer> counts = new ConcurrentHashMap<>();
    sites.each(wanted.unmeasured(), (host, site) -> counts.put(host, site.count(wanted.measure())));
    Layout layout = wanted.measured(counts);
    Program program = part.program();
    int ranks = program.ranks() == JobSpec.ALL_SLOTS ? layout.slots() : program.ranks();
    return new JobSpec.Part(
        new Program(ranks, program.words(), program.variables(), program.directory()), layout);
  }
}

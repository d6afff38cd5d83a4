package dev.weft.cli.job;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.place.HostName;
import dev.weft.cli.site.Launch;
import dev.weft.mpi.boot.JobVariables;
import dev.weft.mpi.boot.Lineage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts the ranks of a launcher's jobs on their hosts, and tells each about its job. */
final class Ranks {
  private final int firstJobId;
  private final Family family;
  private final Sites sites;

  /** The ids of spawned jobs follow on from that of the first. */
  Ranks(int firstJobId, Family family, Sites sites) {
    this.firstJobId = firstJobId;
    this.family = family;
    this.sites = sites;
  }

  /** Each rank of a job, in order. */
  List<Launch> launches(Cohort cohort) {
    Map<String, String> shared = describe(cohort);
    Map<HostName, Integer> sizes = new HashMap<>();
    cohort.hosts().forEach(host -> sizes.merge(host, 1, Integer::sum));
    // Asked once: other jobs come and go meanwhile, and these ranks must agree on a crowd.
    Map<HostName, Integer> neighbours = new HashMap<>();
    sizes.forEach((host, size) -> neighbours.put(host, family.ranksOn(host) - size));
    Map<HostName, Integer> listed = new HashMap<>();
    List<Launch> launches = new ArrayList<>();
    for (HostName host : cohort.hosts()) {
      int rank = launches.size();
      int localRank = listed.merge(host, 1, Integer::sum) - 1;
      int localSize = sizes.getOrDefault(host, 0);
      Map<String, String> variables = new HashMap<>(shared);
      variables.put(JobVariables.RANK, Integer.toString(rank));
      variables.put("OMPI_COMM_WORLD_RANK", Integer.toString(rank));
      variables.put("OMPI_COMM_WORLD_LOCAL_RANK", Integer.toString(localRank));
      variables.put("OMPI_COMM_WORLD_NODE_RANK", Integer.toString(localRank));
      variables.put("OMPI_COMM_WORLD_LOCAL_SIZE", Integer.toString(localSize));
      launches.add(
          new Launch(
              cohort.firstProcess() + rank,
              cohort.number(),
              rank,
              cohort.lineage().programOf(rank),
              neighbours.getOrDefault(host, 0),
              variables));
    }
    return launches;
  }

  private Map<String, String> describe(Cohort cohort) {
    Lineage lineage = cohort.lineage();
    Map<String, String> variables = new HashMap<>();
    variables.put(JobVariables.SECRET, cohort.secret());
    variables.put(JobVariables.ID, Integer.toString(firstJobId + cohort.number() - Lineage.FIRST));
    variables.put(JobVariables.SIZE, Integer.toString(cohort.size()));
    variables.put("OMPI_COMM_WORLD_SIZE", Integer.toString(cohort.size()));
    variables.put(JobVariables.NUMBER, Integer.toString(lineage.number()));
    variables.put(JobVariables.PROGRAMS, listOf(lineage.programs().stream()));
    variables.put(
        JobVariables.PARENT, lineage.parent().map(it -> it.job() + "," + it.rank()).orElse(""));
    if (family.hosts.size() > 1) {
      variables.put(JobVariables.HOSTS, listOf(cohort.hosts().stream().map(family.hosts::indexOf)));
      variables.put(JobVariables.HOST_NAMES, listOf(family.hosts.stream()));
    } else if (lineage.parent().isPresent() || System.getenv(JobVariables.ID) != null) {
      // What this launcher has inherited describes another job.
      variables.put(JobVariables.HOSTS, "");
      variables.put(JobVariables.HOST_NAMES, "");
    }
    return variables;
  }

  private static String listOf(Stream<?> items) {
    return items.map(String::valueOf).collect(Collectors.joining(","));
  }

  /**
   * Starts a rank.
   *
   * @throws LaunchException if its host refuses
   */
  void start(Launch launch) {
    try {
      sites.on(family.hostOf(launch.process())).start(launch);
    } catch (LaunchException refused) {
      throw LaunchException.failure(
          "cannot start " + family.nameOf(launch.process()) + ": " + refused.getMessage());
    }
  }

  /** Ends the ranks of one job at once, with their descendants. */
  void kill(Cohort cohort) {
    for (int rank = 0; rank < cohort.size(); rank++) {
      kill(cohort.firstProcess() + rank);
    }
  }

  /** Ends one rank at once, if it still runs. */
  void kill(int process) {
    sites.on(family.hostOf(process)).kill(process);
  }
}

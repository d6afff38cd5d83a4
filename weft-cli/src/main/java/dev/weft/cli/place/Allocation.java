package dev.weft.cli.place;

import dev.weft.cli.host.LaunchException;
import dev.weft.cli.host.OtherLauncher;
import dev.weft.mpi.boot.JobVariables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The nodes that Slurm has granted to the job that this process is part of. */
public final class Allocation {
  private static final String NODES = "SLURM_JOB_NODELIST";

  /** A number for one node, or for several, as in {@code 4(x2)}. */
  private static final Pattern RUN = Pattern.compile("([1-9][0-9]{0,8})(?:\\(x([0-9]{1,6})\\))?");

  private Allocation() {}

  /**
   * Whether there is one to use. A launcher that is a rank, or a task of a step, stays on its node.
   */
  public static boolean isIn(Map<String, String> environment) {
    return environment.containsKey("SLURM_JOB_ID")
        && environment.containsKey(NODES)
        && !environment.containsKey(JobVariables.ID)
        && !OtherLauncher.hasStartedThis(environment);
  }

  /** Refuses one of several parts, which has variables of its own. */
  public static void refuseIfHeterogeneous(Map<String, String> environment) {
    if (environment.containsKey("SLURM_HET_SIZE")
        && !OtherLauncher.hasStartedThis(environment)
        && !environment.containsKey(JobVariables.ID)) {
      throw LaunchException.usage(
          "this Slurm job is heterogeneous; start the ranks with srun --mpi=pmix, or name hosts with --ssh ssh --host");
    }
  }

  /**
   * A node of it, as the user has named it. It has a slot for each task unless the user says.
   *
   * @throws LaunchException if it is neither one of the nodes nor this machine
   */
  public static Berth node(Berth wanted, List<Berth> nodes, Map<String, String> environment) {
    HostName host =
        wanted.host().name().equals(environment.get("SLURMD_NODENAME"))
            ? HostName.HERE
            : wanted.host();
    Optional<Berth> node = nodes.stream().filter(it -> it.host().equals(host)).findFirst();
    if (node.isEmpty() && !host.isHere()) {
      throw LaunchException.usage(
          host + " is not a node of this Slurm job; to reach it by ssh, add --ssh ssh");
    }
    return new Berth(
        host,
        wanted.slots().isPresent() ? wanted.slots() : node.orElse(wanted).slots(),
        wanted.maxSlots());
  }

  /** Its nodes, with a slot for each task. */
  public static List<Berth> read(Map<String, String> environment) {
    return berths(expand(environment.getOrDefault(NODES, "")), environment);
  }

  static List<Berth> berths(List<String> nodes, Map<String, String> environment) {
    // Inside a step, the first variable may describe only that step's nodes.
    List<Integer> slots =
        Stream.of("SLURM_TASKS_PER_NODE", "SLURM_JOB_CPUS_PER_NODE")
            .map(name -> counts(environment.getOrDefault(name, "")))
            .filter(counts -> counts.size() == nodes.size())
            .findFirst()
            .orElse(Collections.nCopies(nodes.size(), 1));
    List<Berth> berths = new ArrayList<>();
    for (String node : nodes) {
      HostName host =
          node.equals(environment.get("SLURMD_NODENAME"))
              ? HostName.HERE
              : HostName.parse(node).orElseThrow(() -> unreadable(node));
      berths.add(Berth.of(host, slots.get(berths.size())));
    }
    return berths;
  }

  private static List<Integer> counts(String text) {
    List<Integer> counts = new ArrayList<>();
    for (String entry : text.split(",", -1)) {
      Matcher run = RUN.matcher(entry);
      if (!run.matches()) {
        return List.of();
      }
      int nodes = run.group(2) == null ? 1 : Integer.parseInt(run.group(2));
      counts.addAll(Collections.nCopies(nodes, Integer.parseInt(run.group(1))));
    }
    return counts;
  }

  /**
   * Writes out a list such as {@code gpu1,n[08-10,12]}. Not by scontrol, which a container on a
   * single node does not have.
   */
  static List<String> expand(String list) {
    List<String> nodes = new ArrayList<>();
    // The commas that are not in brackets.
    for (String pattern : list.split(",(?![^\\[]*])", -1)) {
      expand(pattern, nodes);
    }
    return nodes;
  }

  private static void expand(String pattern, List<String> nodes) {
    int open = pattern.indexOf('[');
    int close = pattern.indexOf(']');
    if (open < 0 || close < open) {
      nodes.add(pattern);
      if (nodes.size() > Berth.MAX_RANKS) {
        throw LaunchException.usage(NODES + " has more than " + Berth.MAX_RANKS + " nodes");
      }
      return;
    }
    for (String range : pattern.substring(open + 1, close).split(",", -1)) {
      if (!range.matches("[0-9]{1,9}(-[0-9]{1,9})?")) {
        throw unreadable(pattern);
      }
      String[] ends = range.split("-", -1);
      for (int n = Integer.parseInt(ends[0]); n <= Integer.parseInt(ends[ends.length - 1]); n++) {
        String digits = Integer.toString(n);
        String padded = "0".repeat(Math.max(0, ends[0].length() - digits.length())) + digits;
        expand(pattern.substring(0, open) + padded + pattern.substring(close + 1), nodes);
      }
    }
  }

  private static LaunchException unreadable(String part) {
    return LaunchException.usage("cannot read " + Berth.quoted(part) + " in " + NODES);
  }
}

package dev.weft.mpi.boot;

import java.util.Collections;
import java.util.List;

/**
 * Which host each rank of a job is on.
 *
 * @param numbers a number for each rank's host, or none if the whole family is on one
 * @param names the hosts' names by their numbers, or none if they are not known
 */
public record Placement(List<Integer> numbers, List<String> names) {
  public static final Placement ONE_HOST = new Placement(List.of(), List.of());

  public Placement {
    numbers = List.copyOf(numbers);
    names = List.copyOf(names);
  }

  /** Whether a rank may have to reach another host, if only for a rank of another job. */
  public boolean spansHosts() {
    return !numbers.isEmpty();
  }

  public int hostOf(int rank) {
    return spansHosts() ? numbers.get(rank) : 0;
  }

  /** The name of a rank's host, or nothing if there is no need or no way to say it. */
  public String nameOfHost(int rank) {
    return spansHosts() && !names.isEmpty() ? names.get(hostOf(rank)) : "";
  }

  /** How many ranks of a job of this size are on a rank's host, itself included. */
  public int ranksBeside(int rank, int size) {
    return spansHosts() ? Collections.frequency(numbers, numbers.get(rank)) : size;
  }
}

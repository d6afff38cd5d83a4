package dev.weft.cli.host;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The processors to which the ranks of a host are confined.
 *
 * @param unit what a rank is bound to
 * @param spread the larger parts that take ranks in turn, or NONE to fill one after the other
 * @param width how many units a rank gets
 */
public record Pinning(Binding unit, Binding spread, int width) {
  public static final Pinning NONE = new Pinning(Binding.NONE, Binding.NONE, 1);

  /**
   * The words to put before a rank's command, for each place in turn. The JVM is bound before it
   * starts, so that all its threads are, and it sizes its pools to fit.
   */
  public List<List<String>> prefixes() {
    if (unit == Binding.NONE) {
      return List.of(List.of());
    }
    Path taskset =
        SearchPath.tool("taskset")
            .orElseThrow(() -> LaunchException.failure("--bind-to needs taskset, of util-linux"));
    List<List<String>> prefixes = new ArrayList<>();
    for (BitSet place :
        places(unit.places(), spread == Binding.NONE ? List.of() : spread.places())) {
      List<String> cpus = place.stream().mapToObj(Integer::toString).toList();
      prefixes.add(List.of(taskset.toString(), "-c", String.join(",", cpus)));
    }
    return prefixes;
  }

  /** The places in the order in which ranks take them. */
  List<BitSet> places(List<BitSet> units, List<BitSet> parts) {
    Map<Integer, List<BitSet>> unitsOfPart = new TreeMap<>();
    for (BitSet one : units) {
      int part = (int) parts.stream().takeWhile(it -> !it.intersects(one)).count();
      unitsOfPart.computeIfAbsent(part, _ -> new ArrayList<>()).add(one);
    }
    List<BitSet> places = new ArrayList<>();
    for (int first = 0; first < units.size(); first += width) {
      for (List<BitSet> ofPart : unitsOfPart.values()) {
        if (first + width <= ofPart.size()) {
          BitSet place = new BitSet();
          ofPart.subList(first, first + width).forEach(place::or);
          places.add(place);
        }
      }
    }
    if (places.isEmpty()) {
      throw LaunchException.usage(
          "--map-by asks for PE=%s, but no %s has that many of '%s' to bind to"
              .formatted(width, spread == Binding.NONE ? "host" : spread.word(), unit.word()));
    }
    return places;
  }
}

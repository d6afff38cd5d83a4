package dev.weft.cli.place;

import dev.weft.mpi.report.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A host, and its room for ranks.
 *
 * @param slots how many it gets before any host gets more than its share, if the user has said
 * @param maxSlots how many it may get at all
 */
public record Berth(HostName host, OptionalInt slots, int maxSlots) {
  /** The most ranks that a launcher runs at a time. */
  public static final int MAX_RANKS = 4096;

  /** Where a job runs that names no host. */
  public static final List<Berth> ONLY_HERE =
      List.of(new Berth(HostName.HERE, OptionalInt.empty(), MAX_RANKS));

  static Berth of(HostName host, int slots) {
    return new Berth(host, OptionalInt.of(slots), MAX_RANKS);
  }

  /**
   * Reads {@code HOST} or {@code HOST:SLOTS}.
   *
   * @throws IllegalArgumentException with words for the user
   */
  static Berth parse(String text) {
    int colon = text.indexOf(':', text.indexOf(']') + 1);
    String name = colon < 0 ? text : text.substring(0, colon);
    if (text.indexOf(':', colon + 1) > 0 && !text.contains("[")) {
      throw new IllegalArgumentException(
          quoted(text) + " has two colons; write HOST:SLOTS, and an IPv6 address in brackets");
    }
    HostName host =
        HostName.parse(name)
            .orElseThrow(
                () -> new IllegalArgumentException(quoted(name) + " is not a host's name"));
    return colon < 0
        ? new Berth(host, OptionalInt.empty(), MAX_RANKS)
        : of(host, count("the number of slots", text.substring(colon + 1)));
  }

  static int count(String what, String text) {
    int count = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    if (count < 1 || count > MAX_RANKS) {
      throw new IllegalArgumentException(
          what + " is " + quoted(text) + ", but must be a number from 1 to " + MAX_RANKS);
    }
    return count;
  }

  static String quoted(String text) {
    return "'" + Names.printable(text.length() > 80 ? text.substring(0, 80) + "..." : text) + "'";
  }

  /** One for each host, in order. The slots of a host that is named again add up. */
  static List<Berth> merged(List<Berth> berths) {
    Map<HostName, Berth> merged = new LinkedHashMap<>();
    berths.forEach(berth -> merged.merge(berth.host, berth, Berth::plus));
    return List.copyOf(merged.values());
  }

  private Berth plus(Berth other) {
    return new Berth(
        host,
        OptionalInt.of(Math.min(MAX_RANKS, slots.orElse(1) + other.slots.orElse(1))),
        Math.min(MAX_RANKS, maxSlots + other.maxSlots));
  }
}

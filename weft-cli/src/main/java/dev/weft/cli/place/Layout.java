package dev.weft.cli.place;

import dev.weft.cli.host.Binding;
import dev.weft.cli.host.LaunchException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;

/** The hosts that a program may use, and the rule by which its ranks go there. */
public record Layout(List<Berth> berths, Mapping mapping) {
  public static final Layout ONLY_HERE = new Layout(Berth.ONLY_HERE, Mapping.BY_SLOT);

  public Layout {
    berths = List.copyOf(berths);
  }

  public boolean staysHere() {
    return berths.stream().allMatch(berth -> berth.host().isHere());
  }

  /** The hosts whose slots depend on their hardware: on how many they have of {@link #measure}. */
  public List<HostName> unmeasured() {
    return berths.stream().filter(this::needsMeasuring).map(Berth::host).toList();
  }

  private boolean needsMeasuring(Berth berth) {
    return mapping.perPart() > 0 ? mapping.part() != Binding.NONE : berth.slots().isEmpty();
  }

  /** What to count on those hosts. NONE stands for the processors that a JVM may use. */
  public Binding measure() {
    return mapping.perPart() > 0 ? mapping.part() : Binding.NONE;
  }

  /** The same, with the slots of every host worked out. */
  public Layout measured(Map<HostName, Integer> counts) {
    List<Berth> known = new ArrayList<>();
    for (Berth berth : berths) {
      int count = counts.getOrDefault(berth.host(), 1);
      int slots =
          mapping.perPart() > 0
              ? mapping.perPart() * count
              : berth.slots().orElse(Math.max(1, count / mapping.width()));
      known.add(
          new Berth(
              berth.host(), OptionalInt.of(Math.min(slots, berth.maxSlots())), berth.maxSlots()));
    }
    return new Layout(known, mapping);
  }

  /** The slots of all hosts of a measured layout. */
  public int slots() {
    return berths.stream().mapToInt(berth -> berth.slots().orElseThrow()).sum();
  }

  /** Refuses more ranks than a rule of so many for each host, or each part of one, has room for. */
  public void checkRoomFor(int ranks) {
    if (mapping.perPart() > 0 && ranks > slots()) {
      throw LaunchException.usage(
          "-n is "
              + ranks
              + ", but -N or --map-by ppr leaves room for "
              + slots()
              + " on these hosts");
    }
  }

  /**
   * Gives each rank a host of a measured layout. When the slots are used up, hosts take turns.
   *
   * @param taken how many ranks a host has already
   * @throws LaunchException if max_slots leave no room
   */
  public List<HostName> place(int ranks, ToIntFunction<HostName> taken) {
    int[] loads = berths.stream().map(Berth::host).mapToInt(taken).toArray();
    List<Integer> order = new ArrayList<>();
    deal(ranks, order, loads, berth -> berth.slots().orElseThrow(), mapping.byNode() ? 1 : ranks);
    deal(ranks, order, loads, Berth::maxSlots, 1);
    if (order.size() < ranks) {
      throw LaunchException.usage(
          "the max_slots of the hosts leave room for " + order.size() + " of " + ranks + " ranks");
    }
    if (!mapping.byNode()) {
      Collections.sort(order);
    }
    return order.stream().map(index -> berths.get(index).host()).toList();
  }

  /** Goes round the hosts, and gives each a hand of ranks, until all are at their limit. */
  private void deal(
      int ranks, List<Integer> order, int[] loads, ToIntFunction<Berth> limit, int hand) {
    for (int before = -1; order.size() > before; ) {
      before = order.size();
      for (int index = 0; index < loads.length; index++) {
        int room = Math.max(0, limit.applyAsInt(berths.get(index)) - loads[index]);
        int share = Math.min(room, Math.min(hand, ranks - order.size()));
        order.addAll(Collections.nCopies(share, index));
        loads[index] += share;
      }
    }
  }
}

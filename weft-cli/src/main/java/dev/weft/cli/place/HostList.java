package dev.weft.cli.place;

import dev.weft.cli.host.LaunchException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The value of {@code --host}, such as {@code ant:4,bee:4}. */
public final class HostList {
  private final String givenAs;
  private final List<Berth> berths;

  private HostList(String givenAs, List<Berth> berths) {
    this.givenAs = givenAs;
    this.berths = berths;
  }

  /** Reads the values of a flag or a hint, which may be given more than once. */
  public static HostList parse(String givenAs, List<String> values) {
    List<Berth> berths = new ArrayList<>();
    for (String value : values) {
      for (String entry : value.split(",", -1)) {
        try {
          berths.add(Berth.parse(entry.strip()));
        } catch (IllegalArgumentException bad) {
          throw LaunchException.usage(
              givenAs + " " + Berth.quoted(value) + ": " + bad.getMessage());
        }
      }
    }
    return new HostList(givenAs, Berth.merged(berths));
  }

  public HostList map(UnaryOperator<List<Berth>> change) {
    return new HostList(givenAs, change.apply(berths));
  }

  /** The hosts. One that is named once and with no number has one slot, as in Open MPI. */
  public List<Berth> berths() {
    return berths.stream().map(it -> Berth.of(it.host(), it.slots().orElse(1))).toList();
  }

  /**
   * The hosts as a choice among others, whose slots count where this list gives none.
   *
   * @param source what the others are called
   */
  public List<Berth> among(List<Berth> offered, String source) {
    List<Berth> chosen = new ArrayList<>();
    for (Berth wanted : berths) {
      Berth known =
          offered.stream()
              .filter(it -> it.host().name().equalsIgnoreCase(wanted.host().name()))
              .findFirst()
              .orElseThrow(
                  () ->
                      LaunchException.usage(
                          givenAs
                              + " names "
                              + wanted.host()
                              + ", which is not a host of "
                              + source));
      HostName host = wanted.host().user().isEmpty() ? known.host() : wanted.host();
      chosen.add(
          new Berth(
              host, wanted.slots().isPresent() ? wanted.slots() : known.slots(), known.maxSlots()));
    }
    return chosen;
  }
}

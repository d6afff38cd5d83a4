package dev.weft.cli.place;

import dev.weft.cli.host.Binding;
import dev.weft.cli.host.LaunchException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The value of {@code --map-by}.
 *
 * @param byNode whether hosts take ranks in turn, and do not fill up one after the other
 * @param part the part of a host over which its ranks are spread, or NONE for the host as a whole
 * @param perPart how many ranks each such part gets, in place of the slots, or 0
 * @param width how many cores a rank has
 */
public record Mapping(boolean byNode, Binding part, int perPart, int width) {
  public static final Mapping BY_SLOT = new Mapping(false, Binding.NONE, 0, 1);
  public static final Mapping BY_NODE = new Mapping(true, Binding.NONE, 0, 1);

  /** Qualifiers that permit what Weft always does. */
  private static final Set<String> GRANTED = Set.of("oversubscribe", "span");

  /** Reads {@code slot}, {@code node}, {@code socket:PE=4} or {@code ppr:2:node}. */
  public static Mapping parse(String text) {
    Deque<String> words =
        new ArrayDeque<>(List.of(text.toLowerCase(Locale.ROOT).split("[:,]", -1)));
    try {
      int perPart = 0;
      if (words.size() >= 3 && words.getFirst().equals("ppr")) {
        words.remove();
        perPart = Berth.count("the number after ppr", words.remove());
      }
      String word = words.remove();
      Binding part = partNamed(word);
      int width = 1;
      for (String qualifier : words) {
        if (qualifier.startsWith("pe=")) {
          width = Berth.count("PE", qualifier.substring("pe=".length()));
        } else if (!GRANTED.contains(qualifier)) {
          throw new IllegalArgumentException("only PE=N and OVERSUBSCRIBE may follow the place");
        }
      }
      return new Mapping(perPart == 0 && word.equals("node"), part, perPart, width);
    } catch (IllegalArgumentException bad) {
      throw LaunchException.usage("--map-by " + Berth.quoted(text) + ": " + bad.getMessage());
    }
  }

  private static Binding partNamed(String word) {
    return switch (word) {
      case "", "slot", "node" -> Binding.NONE;
      case "hwthread" -> Binding.HWTHREAD;
      case "core" -> Binding.CORE;
      case "socket", "package" -> Binding.SOCKET;
      case "numa" -> Binding.NUMA;
      default ->
          throw new IllegalArgumentException(
              "give slot, node, hwthread, core, socket, numa, or ppr:N: and one of these");
    };
  }

  /** The same with so many ranks on each host. */
  public Mapping perNode(int ranks) {
    return new Mapping(byNode, Binding.NONE, ranks, width);
  }
}

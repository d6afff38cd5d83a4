package dev.weft.cli.place;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.cli.host.LaunchException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * A file of hosts, in the syntax of Open MPI or of MPICH.
 *
 * <pre>
 * ant                       # a slot for each of its processors
 * bee slots=4 max_slots=8
 * ann@cat:4
 * </pre>
 */
public final class Hostfile {
  private static final int MOST_BYTES = 1 << 20;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private Hostfile() {}

  /** Reads it. A bad line is refused by its number. */
  public static List<Berth> read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw LaunchException.usage("the hostfile " + file + " is larger than the limit of 1 MiB");
      }
      return parse(file.toString(), new String(bytes, UTF_8));
    } catch (NoSuchFileException e) {
      throw LaunchException.usage("there is no hostfile " + file);
    } catch (AccessDeniedException e) {
      throw LaunchException.usage("cannot read the hostfile " + file + ": Permission denied");
    } catch (IOException e) {
      throw LaunchException.usage("cannot read the hostfile " + file + ": " + e.getMessage());
    }
  }

  static List<Berth> parse(String name, String text) {
    List<Berth> berths = new ArrayList<>();
    List<String> lines = text.replace(BYTE_ORDER_MARK, "").lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).split("#|//", 2)[0].strip();
      try {
        if (!line.isEmpty()) {
          berths.add(parseLine(line));
        }
      } catch (IllegalArgumentException bad) {
        throw LaunchException.usage(name + ":" + (i + 1) + ": " + bad.getMessage());
      }
    }
    if (berths.isEmpty()) {
      throw LaunchException.usage("the hostfile " + name + " names no host");
    }
    return Berth.merged(berths);
  }

  private static Berth parseLine(String line) {
    String[] words = line.replaceAll("\\s*+=\\s*+", "=").split("\\s+", -1);
    Berth first = Berth.parse(words[0]);
    HostName host = first.host();
    OptionalInt slots = first.slots();
    OptionalInt most = OptionalInt.empty();
    for (String word : List.of(words).subList(1, words.length)) {
      String[] pair = word.split("=", 2);
      switch (pair.length == 2 ? pair[0].toLowerCase(Locale.ROOT).replace('-', '_') : "") {
        case "slots", "cpu", "count" -> slots = once(slots, pair);
        case "max_slots", "slots_max" -> most = once(most, pair);
        case "user", "username" ->
            host = Berth.parse(pair[1] + "@" + words[0].replaceFirst(".*@", "")).host();
        case "port" -> throw refusal(word, "give the port in ~/.ssh/config");
        case "ifhn" -> throw refusal(word, "choose the interface with --tcp-include");
        case "binding" -> throw refusal(word, "use --bind-to");
        default -> throw refusal(word, "a line is HOST[:N] [slots=N] [max_slots=N] [user=NAME]");
      }
    }
    if (slots.orElse(0) > most.orElse(Berth.MAX_RANKS)) {
      throw new IllegalArgumentException(host + " has more slots than max_slots");
    }
    return new Berth(host, slots.isPresent() ? slots : most, most.orElse(Berth.MAX_RANKS));
  }

  private static OptionalInt once(OptionalInt earlier, String[] pair) {
    if (earlier.isPresent()) {
      throw new IllegalArgumentException(pair[0] + " is given twice");
    }
    return OptionalInt.of(Berth.count(pair[0], pair[1]));
  }

  private static IllegalArgumentException refusal(String word, String advice) {
    return new IllegalArgumentException(Berth.quoted(word) + " is not understood: " + advice);
  }
}

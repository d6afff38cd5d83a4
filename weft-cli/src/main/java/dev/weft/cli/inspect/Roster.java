package dev.weft.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.cli.host.JobDirectory;
import dev.weft.mpi.boot.Lineage;
import dev.weft.mpi.report.Names;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What a launcher's {@link Journal} says at one moment.
 *
 * @param command the words of its programs, with a colon between two programs
 * @param members the ranks of the first job and of each spawned one that has not ended, in order
 */
public record Roster(
    JobDirectory directory,
    long pid,
    Names names,
    Instant start,
    List<String> command,
    List<Member> members) {
  private static final int MOST_CHARACTERS = 100;

  /** How far a rank has come, as the launcher sees it. */
  enum Phase {
    STARTED,
    JOINED,
    /** It has gone with its session open. Under a wrapper script its process may live on. */
    LEFT,
    CLOSED,
    EXITED,
    /** Its host is out of reach. */
    LOST
  }

  /** A host of a job that is not all on this machine. */
  record Home(int number, String name, boolean isHere) {}

  /** A rank. The status counts once it has exited. */
  record Member(
      int job, int rank, Optional<Home> home, Phase phase, int status, boolean hasClosed) {
    /** Its events come from two threads, and so not always in their order. */
    private Member reaching(Phase next, int nextStatus) {
      boolean closed = hasClosed || next == Phase.CLOSED;
      return next.compareTo(phase) > 0
          ? new Member(job, rank, home, next, nextStatus, closed)
          : new Member(job, rank, home, phase, status, closed);
    }
  }

  /** Reads the journal. It fails if there is none, or one of another version. */
  public static Roster read(JobDirectory directory) throws IOException {
    String text = Files.readString(directory.journal());
    // The last line may be in the making.
    List<String> lines = text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    if (lines.stream().noneMatch(line -> line.startsWith("job "))) {
      throw new NoSuchFileException(directory.journal().toString());
    } else if (!lines.getFirst().equals(Journal.HEADER)) {
      throw new IOException("another version of Weft has started it");
    }
    try {
      String[] head = lines.get(1).split(" ", -1);
      return new Roster(
          directory,
          Long.parseLong(head[1]),
          new Names(Integer.parseInt(head[2])),
          Instant.ofEpochMilli(Long.parseLong(head[3])),
          Arrays.stream(head).skip(4).map(word -> URLDecoder.decode(word, UTF_8)).toList(),
          replay(lines.subList(2, lines.size())));
    } catch (IllegalArgumentException | IndexOutOfBoundsException garbled) {
      throw new IOException("its journal is garbled", garbled);
    }
  }

  private static List<Member> replay(List<String> lines) {
    SortedMap<Integer, Member> members = new TreeMap<>();
    Set<Integer> failed = new HashSet<>();
    List<Home> homes = new ArrayList<>();
    for (String line : lines) {
      String[] words = line.split(" ", -1);
      int number = Integer.parseInt(words[1]);
      switch (words[0]) {
        case "host" -> homes.add(new Home(number, words[2], words[3].equals("here")));
        case "job" -> {
          for (int rank = 0; rank < Integer.parseInt(words[3]); rank++) {
            Optional<Home> home =
                homes.isEmpty()
                    ? Optional.empty()
                    : Optional.of(homes.get(Integer.parseInt(words[4 + rank])));
            members.put(
                Integer.parseInt(words[2]) + rank,
                new Member(number, rank, home, Phase.STARTED, 0, /* hasClosed= */ false));
          }
        }
        case "failed" -> failed.add(number);
        default -> {
          Phase phase = Phase.valueOf(words[0].toUpperCase(Locale.ROOT));
          int status = phase == Phase.EXITED ? Integer.parseInt(words[2]) : 0;
          members.computeIfPresent(number, (_, member) -> member.reaching(phase, status));
        }
      }
    }
    Set<Integer> shown = new HashSet<>(Set.of(Lineage.FIRST));
    members.values().stream()
        .filter(member -> member.phase.compareTo(Phase.EXITED) < 0 && !failed.contains(member.job))
        .forEach(member -> shown.add(member.job));
    return members.values().stream().filter(member -> shown.contains(member.job)).toList();
  }

  long peerOf(Member member) {
    return names.peer(member.job, member.rank);
  }

  /** The same rank as this roster has it. It has none of a spawned job that has ended. */
  Member latest(Member earlier) {
    return members.stream()
        .filter(member -> member.job == earlier.job && member.rank == earlier.rank)
        .findFirst()
        .orElseGet(() -> earlier.reaching(Phase.CLOSED, 0));
  }

  /** The ranks of a job that have not begun to open their sessions. */
  SortedSet<Long> latecomers(int job) {
    return members.stream()
        .filter(member -> member.job == job && member.phase == Phase.STARTED)
        .map(this::peerOf)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Such as "pid 4242, 4 ranks, started 14 s ago: Halo.java 100". */
  public String describe() {
    String words = String.join(" ", command);
    // The class path is the long part, and the least telling.
    String brief =
        words.length() > MOST_CHARACTERS
            ? "..." + words.substring(words.length() - MOST_CHARACTERS)
            : words;
    return "pid "
        + pid
        + ", "
        + Amounts.count(members.size(), "rank")
        + ", started "
        + Amounts.time(Math.max(0, Duration.between(start, Instant.now()).toMillis()))
        + " ago: "
        + Names.printable(brief);
  }
}

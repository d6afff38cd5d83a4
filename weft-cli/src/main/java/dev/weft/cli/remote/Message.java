package dev.weft.cli.remote;

import dev.weft.cli.host.Binding;
import dev.weft.cli.host.Pinning;
import dev.weft.cli.site.Launch;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a launcher and an agent say on their trunk's first strand: a name and JSON, on one line. */
sealed interface Message {
  /** The agent's first line, after anything that a login script prints. Both run one version. */
  String GREETING = "weft-agent 1 ";

  /** The launcher's first message. */
  record Begin(Pinning pinning) implements Message {}

  /** The orders with a ticket get a {@link Reply}. They are those of {@link Site}. */
  record Count(int ticket, Binding part) implements Message {}

  record Prepare(int ticket, int job, Map<Integer, Text> programs, int ranksOnHost)
      implements Message {}

  /** A {@link Program}. */
  record Text(int ranks, List<String> words, Map<String, String> variables, String directory) {}

  /** The strands are its standard output and error, and its input if it reads any. */
  record Start(Launch launch, List<Integer> strands) implements Message {}

  record Kill(int process) implements Message {}

  record End(int ticket, List<Integer> culprit) implements Message {}

  /** Joins a strand to the socket on which a rank answers {@code weft inspect}. */
  record Inquire(int strand, int job, int rank) implements Message {}

  /**
   * The outcome of an order.
   *
   * @param value a count, or with a failure the exit status
   * @param messages what the compiler has said
   */
  record Reply(int ticket, int value, String messages, @Nullable String failure)
      implements Message {}

  /** A rank has connected to the control socket, which is joined to this strand. */
  record Connected(int strand) implements Message {}

  record Exited(int process, int status) implements Message {}

  record Lost(int process, String cause) implements Message {}
}

package dev.weft.cli.command;

import java.util.List;

/** Something that a user can type. */
public interface Command {
  /** One sentence for the help. */
  String summary();

  /**
   * Carries the command out.
   *
   * @return the exit status
   * @throws dev.weft.cli.host.LaunchException if it cannot
   */
  int run(List<String> arguments);
}

package dev.weft.selftest.trial;

import java.util.List;
import java.util.Set;

/**
 * How a trial went. Every process of the team gets the same one.
 *
 * @param transports those over which members reached each other
 * @param problems a line for each thing that went wrong
 */
public record Outcome(Set<String> transports, List<String> problems) {
  public boolean passed() {
    return problems.isEmpty();
  }
}

package dev.weft.tests.simulation;

import static dev.weft.tests.simulation.Trial.check;

import java.lang.reflect.Field;
import java.util.Map;

/** Reads the books of engines that are at rest. No call shows them, so it uses reflection. */
final class Accounts {
  private Accounts() {}

  /** All that a receiver allows is either the sender's to spend, or about to be given back. */
  static void checkCredit(Node sender, Node receiver) {
    Object there = peers(sender).get(receiver.id);
    Object back = peers(receiver).get(sender.id);
    if (there != null && back != null && number(back, "allowance") >= 0) {
      long credit = number(there, "credit");
      long spent = number(back, "spent");
      long allowance = number(back, "allowance");
      check(
          credit + spent == allowance,
          "rank %d has a credit of %d and has spent %d, but rank %d allows it %d",
          sender.rank,
          credit,
          spent,
          receiver.rank,
          allowance);
    }
  }

  /** With every message received, nothing may be held, and the budget must add up. */
  static void checkEmpty(Node node) {
    long total = number(node.engine, "protocol.budget.total");
    long first = Math.min(65_536, total / 1024);
    long growth = 0;
    for (Object peer : peers(node).values()) {
      check(number(peer, "spent") == number(peer, "owed"), "rank %d holds credit", node.rank);
      check(number(peer, "headers") == 0, "rank %d holds announcements", node.rank);
      growth += Math.max(0, number(peer, "allowance") - first);
    }
    check(number(node.engine, "protocol.budget.pulled") == 0, "rank %d holds budget", node.rank);
    check(
        growth == number(node.engine, "protocol.budget.allowances") && growth <= total / 2,
        "the allowances of rank %d do not add up",
        node.rank);
  }

  private static Map<?, ?> peers(Node node) {
    return (Map<?, ?>) read(node.engine, "protocol.peers.all");
  }

  private static long number(Object start, String path) {
    return ((Number) read(start, path)).longValue();
  }

  private static Object read(Object start, String path) {
    Object value = start;
    try {
      for (String name : path.split("\\.", -1)) {
        Field field = value.getClass().getDeclaredField(name);
        field.setAccessible(true);
        value = field.get(value);
      }
    } catch (ReflectiveOperationException renamed) {
      throw new LinkageError("the engine no longer has " + path, renamed);
    }
    return value;
  }
}

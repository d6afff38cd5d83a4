package dev.weft.mpi.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks for a message that was probably meant for a receive that waits, and does not match it. */
final class NearMiss {
  /** From the likeliest mistake to the least. */
  private enum Slip {
    COMMUNICATOR,
    TAG,
    SOURCE,
    DESTINATION
  }

  private record Miss(
      Slip slip, Statement waiter, Envelope receive, Statement holder, Envelope message) {
    long tagDistance() {
      return Math.abs((long) receive.tag() - message.tag());
    }
  }

  private NearMiss() {}

  static Optional<String> find(Scene scene, List<Statement> waiters, Names names) {
    List<Statement> holders =
        scene.statements().stream().filter(rank -> !rank.details().unexpected().isEmpty()).toList();
    Comparator<Miss> order = Comparator.comparing(Miss::slip).thenComparingLong(Miss::tagDistance);
    return waiters.stream()
        .flatMap(
            waiter ->
                receivesOf(waiter)
                    .flatMap(
                        receive ->
                            holders.stream().flatMap(holder -> misses(waiter, receive, holder))))
        .min(order)
        .map(miss -> describe(scene, miss, names));
  }

  private static Stream<Envelope> receivesOf(Statement rank) {
    return rank.waits().stream()
        .flatMap(wait -> wait.operations().stream())
        .filter(it -> it.looks() && it.isPointToPoint());
  }

  private static Stream<Miss> misses(Statement waiter, Envelope receive, Statement holder) {
    return holder.details().unexpected().stream()
        .filter(Envelope::isPointToPoint)
        .flatMap(
            message ->
                slip(receive, message, holder.peer() == waiter.peer())
                    .map(slip -> new Miss(slip, waiter, receive, holder, message))
                    .stream());
  }

  /** The one respect in which a message differs from what a receive asks for. */
  private static Optional<Slip> slip(Envelope receive, Envelope message, boolean isAtReceiver) {
    List<Slip> slips = new ArrayList<>();
    if (receive.comm() != message.comm()) {
      slips.add(Slip.COMMUNICATOR);
    }
    if (receive.tag() != Envelope.ANY && receive.tag() != message.tag()) {
      slips.add(Slip.TAG);
    }
    if (receive.peer() != Envelope.ANY && receive.peer() != message.peer()) {
      slips.add(Slip.SOURCE);
    }
    if (!isAtReceiver) {
      slips.add(Slip.DESTINATION);
    }
    return slips.size() == 1 ? Optional.of(slips.getFirst()) : Optional.empty();
  }

  private static String describe(Scene scene, Miss miss, Names names) {
    Envelope message = miss.message;
    String holds =
        names.of(miss.holder.peer())
            + " holds an unreceived message from "
            + names.of(message.peer())
            + " with tag "
            + message.tag()
            + " ("
            + Wording.size(message)
            + ")";
    String why =
        switch (miss.slip) {
          case TAG -> "";
          case COMMUNICATOR ->
              ", but on "
                  + Names.ofComm(miss.holder, message.comm())
                  + ", which is another communicator";
          case SOURCE -> ", but waits for " + names.of(miss.receive.peer());
          case DESTINATION -> ", which may have been meant for " + names.of(miss.waiter.peer());
        };
    Statement sender = scene.of(message.peer());
    boolean blocksSender =
        sender != null
            && sender.waits().stream()
                .flatMap(wait -> wait.operations().stream())
                .anyMatch(
                    it ->
                        it.isSend()
                            && it.peer() == miss.holder.peer()
                            && it.tag() == message.tag()
                            && it.comm() == message.comm());
    return holds
        + why
        + "."
        + (blocksSender ? " Its send cannot finish until it is received." : "");
  }
}

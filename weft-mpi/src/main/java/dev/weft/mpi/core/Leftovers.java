package dev.weft.mpi.core;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Operation;
import dev.weft.fabric.engine.Snapshot;
import dev.weft.fabric.transport.PeerId;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.type.Element;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a rank finds when it leaves the job: messages that nobody took, and duties not done. */
final class Leftovers {
  /** Of each sort. Some cost a question to another rank. */
  private static final int MOST_FINDINGS = 8;

  /** The most duties whose stacks are read. */
  private static final int MOST_DUTIES = 4096;

  /**
   * One thing that is wrong.
   *
   * @param subject the same at ranks that find the same
   * @param predicate completes a sentence whose subject is the call that leaves
   */
  record Finding(ErrorClass about, String subject, String predicate) {}

  private final LocalRank local;
  private final Checks checks;
  private final List<Finding> mismatches = new ArrayList<>();
  private final List<Finding> doubts = new ArrayList<>();

  /** Looks, and takes the collectives' messages out of matching. */
  Leftovers(LocalRank local, Snapshot snapshot) {
    this.local = local;
    checks = local.checks();
    findDuties();
    findMessages(snapshot);
    findCollectives(snapshot);
    if (mismatches.isEmpty()) {
      Map<Sighting.Id, Sighting> own = new HashMap<>();
      checks.journal.last(Integer.MAX_VALUE).forEach(sighting -> own.put(sighting.id(), sighting));
      checks.inquiries.lastWords().forEach((peer, words) -> compare(peer, words, own));
    }
  }

  /** Collectives about which ranks have disagreed, which is always an error. */
  List<Finding> mismatches() {
    return mismatches;
  }

  List<Finding> doubts() {
    return doubts;
  }

  private void findDuties() {
    Map<Finding, Integer> times = new LinkedHashMap<>();
    for (Duty duty : checks.ledger().listed().stream().limit(MOST_DUTIES).toList()) {
      String words = duty.origin.site() + " " + duty.complaint.get();
      times.merge(
          new Finding(
              duty.about,
              duty.origin.site() + duty.complaint.get().replaceAll("\\d", ""),
              "finds that " + words),
          1,
          Integer::sum);
    }
    times.entrySet().stream()
        .limit(MOST_FINDINGS)
        .forEach(
            entry -> {
              Finding one = entry.getKey();
              String count =
                  entry.getValue() == 1 ? "" : " (" + number(entry.getValue()) + " times)";
              doubts.add(new Finding(one.about, one.subject, one.predicate + count));
            });
    long unlisted = checks.ledger().unlistedRequests();
    if (unlisted > 0) {
      doubts.add(
          new Finding(
              ErrorClass.REQUEST,
              "requests left",
              "finds "
                  + number(unlisted)
                  + (unlisted == 1 ? " request" : " requests")
                  + " that no wait or test completed, started too often to keep a line without --strict"));
    }
  }

  /** One finding for each communicator. Those of files are the library's own. */
  private void findMessages(Snapshot snapshot) {
    Map<Integer, List<Snapshot.Item>> byContext = new TreeMap<>();
    for (Snapshot.Item message : snapshot.unexpected()) {
      Context context = local.contexts().ofArrival(message.tag());
      if (Tags.isPointToPoint(message.tag()) && (context == null || context.purpose() == null)) {
        byContext
            .computeIfAbsent(Tags.contextId(message.tag()), _ -> new ArrayList<>())
            .add(message);
      }
    }
    boolean sawAll = snapshot.unexpected().size() == snapshot.unexpectedCount();
    byContext.values().stream()
        .limit(MOST_FINDINGS)
        .forEach(messages -> addMessage(messages.getFirst(), messages.size() - 1, sawAll));
  }

  private void addMessage(Snapshot.Item message, int others, boolean sawAll) {
    Context context = local.contexts().ofArrival(message.tag());
    int member = context == null ? -1 : context.members().rankOf(message.peer());
    String sender =
        (context != null && member >= 0)
            ? context.describeMember(member)
            : local.acquaintances.name(message.peer());
    String words =
        "finds a message of "
            + Element.ofSignature(message.signature()).measure(message.length())
            + " from "
            + sender
            + " with tag "
            + Tags.tag(message.tag())
            + (member >= 0 ? "" : ", on a communicator that is gone,")
            + " that was never received"
            + (others == 0
                ? ""
                : ", and " + (sawAll ? "" : "at least ") + number(others) + " more");
    if (checks.isStrict) {
      Sighting.Id send = Sighting.Id.ofSend(local.id, message.tag());
      Sighting found = checks.inquiries.ask(message.peer(), send, 0, /* isError= */ false);
      words += found == null ? "" : "; its sender last used that tag in " + found.origin().site();
    }
    doubts.add(
        new Finding(
            ErrorClass.REQUEST, "messages left on " + Tags.contextId(message.tag()), words));
  }

  /**
   * Claims the messages, since a snapshot has only the oldest. The first of a communicator tells.
   */
  private void findCollectives(Snapshot snapshot) {
    Set<Integer> seen = new HashSet<>();
    Operation probe = new Operation();
    while (seen.size() < MOST_FINDINGS && claimNext(probe)) {
      Context context = local.contexts().ofArrival(probe.tag());
      boolean isNews =
          context == null
              || (context.isSound()
                  && !checks.journal.isTroubled(context)
                  && !checks.journal.isBusy(context)
                  && !isUnderWay(context, probe.tag(), snapshot));
      if (isNews && seen.add(Tags.contextId(probe.tag()))) {
        addCollective(context, probe);
      }
    }
  }

  /**
   * Whether a request that the program need not complete, such as a future's, is yet to take it.
   */
  private static boolean isUnderWay(Context context, long tag, Snapshot snapshot) {
    return Tags.isOfRequest(tag)
        && snapshot.pending().stream()
            .anyMatch(
                item ->
                    item.routine() instanceof Undertaking work
                        && work.context().equals(context)
                        && Tags.tag(item.tag()) == Tags.tag(tag));
  }

  private boolean claimNext(Operation probe) {
    // The bit that the spaces of blocking collectives and of requests have, and no other.
    long bit = Tags.BLOCKING & Tags.REQUESTS;
    // As a standing one it is exempt from what a death has called off.
    local.engine.probe(probe, PeerId.ANY, bit, ~bit, /* claim= */ true, Engine.STANDING);
    return probe.takeClaimed() != null;
  }

  private void addCollective(@Nullable Context context, Operation message) {
    long theirs = message.signature();
    String words = "finds a message of " + Signature.describe(theirs) + " from ";
    String subject = "collective left on " + Tags.contextId(message.tag());
    int member = context == null ? -1 : context.members().rankOf(message.peer());
    if (context == null || member < 0) {
      words += local.acquaintances.name(message.peer()) + " on a communicator that is gone";
      doubts.add(new Finding(ErrorClass.MISMATCH, subject, words));
      return;
    }
    boolean isBlocking = Tags.isBlocking(message.tag());
    Sighting.Id call = Journal.ofRequest(context, message.tag());
    boolean wasMade = call.number() < context.standing().requests();
    if (isBlocking) {
      int last = Journal.current(context).number();
      call =
          new Sighting.Id(
              Sighting.Series.BLOCKING, context.key(), Signature.numberNear(theirs, last));
      wasMade = call.number() - last <= 0;
    }
    if (wasMade && (isBlocking || cannotBeDue(call, message))) {
      addMismatch(Mismatch.ofLeftover(member, theirs).explainEarlier(context, call));
      return;
    }
    Sighting there = checks.inquiries.ask(message.peer(), call, theirs, /* isError= */ false);
    words +=
        context.describeMember(member)
            + (wasMade ? ", which this rank never completed" : ", which this rank never called")
            + Mismatch.line(Mismatch.nameOf(context, member), call, there, Mismatch.Detail.NONE);
    doubts.add(new Finding(ErrorClass.MISMATCH, subject, words));
  }

  /** Whether no request of this rank could have come to take the message, given time or a start. */
  private boolean cannotBeDue(Sighting.Id call, Operation message) {
    Sighting own = checks.journal.lookUp(call, null);
    if (own != null && !Signature.agree(own.signature(), message.signature())) {
      return true;
    }
    return !Journal.isOfPersistent(message.tag())
        && checks.ledger().unlistedRequests() == 0
        && checks.ledger().listed().stream().noneMatch(duty -> duty.about == ErrorClass.REQUEST);
  }

  /** A peer that has left may have done so before this rank's message could reach it. */
  private void compare(long peer, List<Sighting> words, Map<Sighting.Id, Sighting> own) {
    Map<Long, Context> byKey = new HashMap<>();
    for (Sighting there : words) {
      Sighting here = own.get(there.id());
      // The groups of an intercommunicator name no root, and may pass what they do not use.
      if (here == null
          || Signature.agree(here.signature(), there.signature())
          || !(Signature.hasRoot(here.signature()) || Signature.hasRoot(there.signature()))) {
        continue;
      }
      if (byKey.isEmpty()) {
        local.contexts().all().forEach(context -> byKey.put(context.key(), context));
      }
      Context context = byKey.get(there.id().key());
      int member = context == null ? -1 : context.members().rankOf(peer);
      if (context != null
          && member >= 0
          && context.isSound()
          && !checks.journal.isTroubled(context)) {
        checks.journal.markTroubled(context.key());
        addMismatch(
            Mismatch.ofLeftover(member, there.signature()).explainEarlier(context, there.id()));
      }
    }
  }

  private void addMismatch(String predicate) {
    mismatches.add(new Finding(ErrorClass.MISMATCH, "", predicate));
  }

  private static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}

package dev.weft.mpi.core;

import dev.weft.fabric.engine.Failure;
import dev.weft.fabric.engine.Snapshot;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.settings.Setting;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.error.CallSite;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The checks of how a program uses MPI that reach beyond one call. */
public final class Checks {
  /** How many of its collectives a rank that closes on its own leaves with its peers. */
  private static final int LAST_WORDS = 32;

  /** How long a strict session waits for the others to close. An exception may be on its way. */
  private static final long LINGER_NANOS = 3_000_000_000L;

  final boolean isStrict;

  /** Whether another type than was sent, or less than a collective is due, is an error. */
  final boolean refusesDoubts;

  final Journal journal;
  final Inquiries inquiries;
  final Warnings warnings;

  private final LocalRank local;
  private final Ledger ledger;

  private volatile boolean hasLooked;
  private volatile boolean wasCutShort;
  private volatile boolean othersMayAsk = true;

  Checks(LocalRank local) {
    this.local = local;
    isStrict = local.settings().is(Setting.STRICT, "on");
    refusesDoubts = isStrict || local.checksTypes;
    journal = new Journal(local, isStrict);
    inquiries = new Inquiries(local, journal);
    warnings = new Warnings(local);
    ledger = new Ledger(local, this);
  }

  public Ledger ledger() {
    return ledger;
  }

  /** A call has failed for a cause outside of it. What is left undone must not bury that cause. */
  void onCutShort() {
    wasCutShort = true;
  }

  static boolean comesFromOutside(MpiException error) {
    return error.errorClass() == ErrorClass.PEER || Recovery.isSetback(error);
  }

  /** Refuses the current call in strict mode, and otherwise warns of it. */
  void doubt(ErrorClass about, String predicate) {
    if (isStrict) {
      throw local.errors.of(about, predicate);
    }
    warnings.ofCall(about, () -> predicate);
  }

  /** In strict mode, refuses a blocking call whose memory belongs to a request. */
  void checkFree(@Nullable Span read, @Nullable Span written) {
    if (isStrict) {
      ledger.checkFree(read, written);
    }
  }

  /**
   * What to throw from a blocking collective that has failed, while it is still the current one.
   */
  RuntimeException failure(
      Presence presence, Context context, long signature, RuntimeException thrown) {
    journal.fail(presence, context, signature);
    if (thrown instanceof MpiException error && comesFromOutside(error)) {
      onCutShort();
    }
    return thrown instanceof Mismatch.Found found
        ? local.errors.of(
            found.mismatch.problem().errorClass,
            found.mismatch.explain(context, Journal.current(context), /* isError= */ true))
        : thrown;
  }

  /**
   * A dialect's Finalize, short of closing: waits for every rank, and reports what is left over.
   * Every message that has left another rank has arrived by then.
   */
  public void finishTogether() {
    hasLooked = true;
    inquiries.sayFarewell(snapshot().lanes(), List.of());
    Recovery.barrierOfSurvivors(local.world(), Kind.FINALIZE);
    lookAround(/* isTogether= */ true);
  }

  /** Comes once, before the rank leaves the job. If it throws, the rank leaves all the same. */
  void beforeClose() {
    List<Sighting> words = othersMayAsk ? journal.last(LAST_WORDS) : List.of();
    boolean lingers = isStrict && !hasLooked;
    if (lingers || !words.isEmpty()) {
      inquiries.sayFarewell(snapshot().lanes(), words);
    }
    if (!hasLooked) {
      lookAround(lingers && Muster.meet(local, LINGER_NANOS));
    }
  }

  private void lookAround(boolean isTogether) {
    local.engine.poll();
    Snapshot snapshot = snapshot();
    // A rank that has died has left work undone everywhere, through no fault of the program.
    boolean hasLostARank = snapshot.lanes().stream().anyMatch(Checks::isLost);
    if (hasLostARank) {
      onCutShort();
    }
    Leftovers leftovers =
        hasLostARank && local.survival == null ? null : new Leftovers(local, snapshot);
    if (isTogether) {
      // So that no rank leaves while another has a question for it.
      Muster.meet(local, 2 * Inquiries.ASK_NANOS);
      othersMayAsk = false;
    }
    if (leftovers != null) {
      report(leftovers);
    }
  }

  private void report(Leftovers leftovers) {
    List<Leftovers.Finding> errors = new ArrayList<>(leftovers.mismatches());
    List<Leftovers.Finding> doubts = wasCutShort ? List.of() : leftovers.doubts();
    for (Leftovers.Finding doubt : doubts) {
      if (isStrict) {
        errors.add(doubt);
      } else {
        CallSite site = CallSite.here();
        warnings.give(doubt.subject(), () -> site + " " + doubt.predicate());
      }
    }
    if (!errors.isEmpty()) {
      throw local.errors.of(
          errors.getFirst().about(),
          errors.stream()
              .map(Leftovers.Finding::predicate)
              .collect(Collectors.joining(". It also ")));
    }
  }

  private static boolean isLost(Snapshot.Lane lane) {
    return lane.end() != null
        && lane.end() != Failure.Kind.PEER_CLOSED
        && lane.end() != Failure.Kind.PEER_LEFT;
  }

  private Snapshot snapshot() {
    return local.engine.inspector().inspect(snapshot -> snapshot);
  }
}

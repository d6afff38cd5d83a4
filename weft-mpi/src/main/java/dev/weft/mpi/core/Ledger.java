package dev.weft.mpi.core;

import dev.weft.fabric.memory.Span;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.error.CallSite;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the program has yet to end: requests, claimed messages, windows and files. Outside of strict
 * mode, a request whose stack is not worth taking is only counted.
 */
public final class Ledger {
  /** Outside of strict mode, the most duties among which a request is still listed. */
  private static final int MOST_LISTED = 1024;

  /** Outside of strict mode, the longest buffers that are watched. */
  private static final long CHEAP_BYTES = 16 * 1024;

  /** The same for those that must be compared run by run. */
  private static final long CHEAP_BYTES_WITH_GAPS = 128;

  // How many of the latest duties a buffer is compared with.
  private static final int COMPARED_IF_STRICT = 1024;
  private static final int COMPARED = 32;

  static final String REQUEST_LEFT = "started a request that no wait or test completed";

  private final Checks checks;
  private final Callers callers;
  private final Pace pace;
  private final boolean watchesCheapBuffers;

  /** Guarded by this, and oldest first. */
  private final SequencedSet<Duty> duties = new LinkedHashSet<>();

  // The requests that are not listed are the sum of these. The usual thread needs no atomic.
  private long countOfOpener;
  private final AtomicLong countOfOthers = new AtomicLong();

  Ledger(LocalRank local, Checks checks) {
    this.checks = checks;
    callers = local.callers();
    pace = new Pace(local.platform());
    watchesCheapBuffers = !local.checksTypes;
  }

  /**
   * Lists what the current call has opened.
   *
   * @param complaint completes a sentence whose subject is that call, should it be left open
   */
  public Duty open(ErrorClass about, Supplier<String> complaint) {
    return add(new Duty(this, about, Origin.here(), complaint, null));
  }

  /** Lists a file that the current call has opened. */
  public Duty openFile() {
    return open(ErrorClass.FILE, () -> "opened a file that was never closed");
  }

  /** Lists a message that the current call has claimed, unless it is the one from no rank. */
  public @Nullable Duty claim(Claim<?> claim) {
    if (claim.isFromNoRank()) {
      return null;
    }
    boolean takesStack = checks.isStrict || pace.admits(-1, 0);
    return add(
        new Duty(
            this,
            ErrorClass.REQUEST,
            takesStack ? Origin.here() : Origin.of(CallSite.UNKNOWN),
            () -> "claimed a message that was never received",
            null));
  }

  /** Lists a request that is about to start, or else counts it and returns null. */
  @Nullable Duty start(Transfer transfer) {
    if (checks.isStrict || (pace.admits(transfer.trait(), 0) && hasRoom())) {
      Duty duty = list(transfer.memoryRead(), transfer.memoryWritten());
      // The time that this took must not pay for the next.
      pace.rest();
      return duty;
    }
    count(1);
    return null;
  }

  /** Undoes {@link #start}, whose result it is given. */
  void end(@Nullable Duty duty) {
    if (duty == null) {
      count(-1);
    } else {
      remove(duty);
    }
    pace.rest();
  }

  /** Doubts a call whose memory belongs to a request. */
  void checkFree(@Nullable Span read, @Nullable Span written) {
    String conflict = conflict(read, written);
    if (conflict != null) {
      checks.doubt(ErrorClass.BUFFER, conflict);
    }
  }

  synchronized void remove(Duty duty) {
    duties.remove(duty);
  }

  synchronized List<Duty> listed() {
    return List.copyOf(duties);
  }

  long unlistedRequests() {
    return countOfOpener + countOfOthers.get();
  }

  private Duty list(@Nullable Span read, @Nullable Span written) {
    Loan loan = null;
    if (checks.isStrict || (watchesCheapBuffers && isCheap(read) && isCheap(written))) {
      checkFree(read, written);
      loan = new Loan(read, written);
    }
    return add(new Duty(this, ErrorClass.REQUEST, Origin.here(), () -> REQUEST_LEFT, loan));
  }

  private static boolean isCheap(@Nullable Span span) {
    return span == null || span.length() <= (span.isPlain() ? CHEAP_BYTES : CHEAP_BYTES_WITH_GAPS);
  }

  private synchronized @Nullable String conflict(@Nullable Span read, @Nullable Span written) {
    Iterator<Duty> latest = duties.reversed().iterator();
    for (int left = checks.isStrict ? COMPARED_IF_STRICT : COMPARED;
        left > 0 && latest.hasNext();
        left--) {
      Duty duty = latest.next();
      String conflict = duty.loan == null ? null : duty.loan.conflictWith(read, written);
      if (conflict != null) {
        return conflict + duty.origin.site() + ", whose request no wait or test has completed";
      }
    }
    return null;
  }

  private synchronized boolean hasRoom() {
    return duties.size() < MOST_LISTED;
  }

  private synchronized Duty add(Duty duty) {
    duties.add(duty);
    return duty;
  }

  private void count(int change) {
    if (callers.isOpener()) {
      countOfOpener += change;
    } else {
      countOfOthers.addAndGet(change);
    }
  }
}

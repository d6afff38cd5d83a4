package dev.weft.mpi.core;

import dev.weft.mpi.ErrorClass;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Something that a program has begun, and must end before it leaves the job. */
public final class Duty {
  final ErrorClass about;
  final Origin origin;

  /** Completes a sentence whose subject is the call that began it. */
  final Supplier<String> complaint;

  /** Null unless it is a request whose memory is watched. */
  final @Nullable Loan loan;

  private final Ledger ledger;

  Duty(
      Ledger ledger,
      ErrorClass about,
      Origin origin,
      Supplier<String> complaint,
      @Nullable Loan loan) {
    this.ledger = ledger;
    this.about = about;
    this.origin = origin;
    this.complaint = complaint;
    this.loan = loan;
  }

  /** Says that it has been ended. Saying so again does nothing. */
  public void discharge() {
    ledger.remove(this);
  }
}

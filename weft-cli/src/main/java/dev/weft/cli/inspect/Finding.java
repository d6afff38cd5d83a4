package dev.weft.cli.inspect;

import dev.weft.mpi.report.Inquiry;
import dev.weft.mpi.report.Statement;
import java.util.Optional;

/**
 * What has been learnt of one rank.
 *
 * @param sample its answers, if it has given them
 * @param why otherwise, words that follow its name
 */
record Finding(Roster.Member member, State state, Optional<Sample> sample, String why) {
  /** The constants' names are part of the JSON. */
  enum State {
    /** It has not begun to open its session. */
    STARTING,
    /** It waits for the others of its job to open theirs. */
    OPENING,
    RUNNING,
    WAITING,
    CLOSING,
    CLOSED,
    EXITED,
    SILENT;

    boolean hasGone() {
      return this == CLOSED || this == EXITED;
    }
  }

  /** Two answers, a moment apart. */
  record Sample(Inquiry.Answer first, Inquiry.Answer second) {
    Statement statement() {
      return second.statement();
    }

    boolean isMoving() {
      return statement().frames() != first.statement().frames();
    }

    /** Sent and consumed, rounded up. */
    long framesPerSecond() {
      long frames = statement().frames() - first.statement().frames();
      return (long) Math.ceil(frames * 1e9 / Math.max(1, second.nanos() - first.nanos()));
    }

    long quietMillis() {
      return isMoving() ? 0 : statement().quietMillis();
    }
  }

  static Finding answered(Roster.Member member, Sample sample) {
    Statement statement = sample.statement();
    State state =
        statement.isClosing()
            ? State.CLOSING
            : statement.waits().isEmpty() ? State.RUNNING : State.WAITING;
    return new Finding(member, state, Optional.of(sample), "");
  }

  static Finding absent(Roster.Member member, State state, String why) {
    return new Finding(member, state, Optional.empty(), why);
  }
}

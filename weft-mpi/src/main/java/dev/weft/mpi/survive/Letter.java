package dev.weft.mpi.survive;

import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * A message of these protocols. It travels as words:
 *
 * <pre>
 * +------+---------+----+--------+----------+
 * | kind | founder | id | number | body ... |
 * +------+---------+----+--------+----------+
 * </pre>
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Letter(Kind kind, Subject subject, long[] body) {
  private static final int HEADER_WORDS = 4;

  /** What a letter says. */
  public enum Kind {
    /** The subject's founder has died. */
    DEATH,
    /** The subject is revoked, by the peer in the body. */
    REVOCATION,
    // The rest are drawn in Consensus.
    VOTE,
    /** A vote from a member that holds a proposal. */
    LATE_VOTE,
    PROPOSAL,
    ACCEPTANCE,
    COMMIT
  }

  /**
   * A communicator, by the same name at every rank, or one of its agreements.
   *
   * @param founder its first member
   * @param id the context id which that member chose for it
   * @param number counts its agreements from 1, or is 0
   */
  public record Subject(long founder, long id, long number) {
    public Subject agreement(long number) {
      return new Subject(founder, id, number);
    }
  }

  Letter(Kind kind, Subject subject) {
    this(kind, subject, new long[0]);
  }

  public static Letter ofDeath(long peer) {
    return new Letter(Kind.DEATH, new Subject(peer, -1, 0));
  }

  public static Letter ofRevocation(Subject communicator, long revoker) {
    return new Letter(Kind.REVOCATION, communicator, new long[] {revoker});
  }

  /** Whether it is for the {@link Grapevine}, and not for the {@link Consensus}. */
  public boolean isNews() {
    return kind == Kind.DEATH || kind == Kind.REVOCATION;
  }

  @SuppressWarnings("EnumOrdinal") // The ranks of a job share a protocol version.
  long[] encode() {
    LongStream header = LongStream.of(kind.ordinal(), subject.founder, subject.id, subject.number);
    return LongStream.concat(header, LongStream.of(body)).toArray();
  }

  static Letter decode(long[] words) {
    return new Letter(
        Kind.values()[(int) words[0]],
        new Subject(words[1], words[2], words[3]),
        Arrays.copyOfRange(words, HEADER_WORDS, words.length));
  }
}

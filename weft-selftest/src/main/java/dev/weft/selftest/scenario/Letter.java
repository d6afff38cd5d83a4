package dev.weft.selftest.scenario;

import static dev.weft.selftest.trial.Violation.checkEqual;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.weft.fabric.ClaimedMessage;
import dev.weft.fabric.Envelope;
import dev.weft.fabric.Match;
import dev.weft.fabric.Request;
import dev.weft.selftest.trial.Member;
import dev.weft.selftest.trial.Violation;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;

/**
 * A message whose every byte both of its ends can work out from the seed.
 *
 * @param me the end that is looking at it
 * @param serial sets apart messages that have the same ends and tag, so that their order is checked
 */
record Letter(Member me, int from, int to, long tag, int serial, int length) {
  /** How much longer than the message its buffer is. That part must stay as it was. */
  private static final int MARGIN_BYTES = 8;

  /** A receive that is under way. */
  record Arrival(Letter letter, MemorySegment buffer, Request request) {
    void await() {
      letter.me.await(request);
      check();
    }

    /** Checks all that a receive which has succeeded says and has written. */
    void check() {
      checkEqual(request.length(), letter.length, "the length", letter);
      checkEqual(request.tag(), letter.tag, "the tag", letter);
      MemorySegment expected = letter.bytes();
      long at = buffer.asSlice(0, letter.length).mismatch(expected);
      if (at >= 0) {
        checkEqual(buffer.get(JAVA_BYTE, at), expected.get(JAVA_BYTE, at), "byte " + at, letter);
      }
      for (at = letter.length; at < buffer.byteSize(); at++) {
        checkEqual(buffer.get(JAVA_BYTE, at), 0, "a byte past its end", letter);
      }
    }
  }

  Letter(Member me, int from, int to, long tag, int length) {
    this(me, from, to, tag, 0, length);
  }

  /** A send that is under way. */
  record Departure(Member me, MemorySegment data, Request request) {
    /** The memory is the sender's again, so this wipes it: the fabric must not need it any more. */
    void await() {
      me.await(request);
      data.fill((byte) 0);
    }
  }

  Departure send() {
    MemorySegment data = Memory.allocate(length, dice(1)).copyFrom(bytes());
    return new Departure(me, data, me.peer(to).send(data, tag));
  }

  Arrival receive() {
    MemorySegment buffer = newBuffer();
    return new Arrival(this, buffer, me.endpoint().receive(buffer, match()));
  }

  Arrival receive(ClaimedMessage claimed) {
    check(claimed.envelope());
    MemorySegment buffer = newBuffer();
    return new Arrival(this, buffer, claimed.receive(buffer));
  }

  void peek() {
    check(me.endpoint().peek(match(), me.patience()).orElseThrow(() -> missing("peek for ")));
  }

  ClaimedMessage claim() {
    ClaimedMessage claimed =
        me.endpoint().claim(match(), me.patience()).orElseThrow(() -> missing("claim of "));
    check(claimed.envelope());
    return claimed;
  }

  Match match() {
    return Match.tag(tag).from(me.peer(from));
  }

  private void check(Envelope envelope) {
    checkEqual(envelope.length(), length, "the envelope's length", this);
    checkEqual(envelope.tag(), tag, "the envelope's tag", this);
    if (!envelope.peer().equals(me.peer(from))) {
      throw new Violation(this + ": the envelope names " + envelope.peer());
    }
  }

  private Violation missing(String call) {
    return new Violation(call + this + ": still waiting after " + me.patience().toMillis() + " ms");
  }

  private MemorySegment newBuffer() {
    return Memory.allocate(length + MARGIN_BYTES, dice(2));
  }

  private MemorySegment bytes() {
    return Memory.noise(length, dice(0));
  }

  private SplittableRandom dice(int purpose) {
    return me.dice(from, to, tag, serial, purpose);
  }

  @Override
  public String toString() {
    return "message %d with tag %d from member %d (%d bytes)".formatted(serial, tag, from, length);
  }
}

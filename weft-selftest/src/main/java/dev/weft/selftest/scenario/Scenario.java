package dev.weft.selftest.scenario;

import dev.weft.selftest.trial.Member;
import dev.weft.selftest.trial.Script;
import java.util.Locale;

/** The five failures of other libraries that Weft rules out, and ordinary traffic. */
public enum Scenario implements Script {
  LAST_SEND,
  PEEK_CLAIM,
  DOORBELL,
  ACCUMULATE,
  FIRST_CONTACT,
  PATTERNS;

  public static Scenario named(String word) {
    return valueOf(word.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  /** Its name on the command line. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @Override
  public int members(int processes) {
    return switch (this) {
      case PEEK_CLAIM, DOORBELL -> 2;
      case LAST_SEND, ACCUMULATE -> 3;
      case FIRST_CONTACT -> 8;
      case PATTERNS -> Math.max(3, processes);
    };
  }

  @Override
  public void play(Member member) {
    switch (this) {
      case LAST_SEND -> LastSend.play(member);
      case PEEK_CLAIM -> PeekClaim.play(member);
      case DOORBELL -> SleepingPingPong.play(member);
      case ACCUMULATE -> Accumulate.play(member);
      case FIRST_CONTACT -> FirstContact.play(member);
      case PATTERNS -> Pattern.shuffled(member).forEach(it -> it.play(member, 2, Lengths::any));
    }
  }
}

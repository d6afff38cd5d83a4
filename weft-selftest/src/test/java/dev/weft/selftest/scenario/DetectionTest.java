package dev.weft.selftest.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.selftest.trial.Member;
import dev.weft.selftest.trial.Script;
import dev.weft.selftest.trial.Team;
import dev.weft.selftest.trial.Trials;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** That a trial notices what goes wrong, and says what it was. */
class DetectionTest {
  private static final Duration AMPLE = Duration.ofSeconds(10);
  private static final Duration BRIEF = Duration.ofMillis(500);

  private record Pair(Consumer<Member> first, Consumer<Member> second) implements Script {
    @Override
    public int members(int processes) {
      return 2;
    }

    @Override
    public void play(Member member) {
      (member.index() == 0 ? first : second).accept(member);
    }
  }

  private static List<String> problems(
      Duration patience, Consumer<Member> first, Consumer<Member> second)
      throws InterruptedException {
    return new Trials(Team.alone(), Map.of("transport", "shm"), patience)
        .run(new Pair(first, second), 0)
        .problems();
  }

  @Test
  void aMessageOutOfOrderHasWrongBytes() throws InterruptedException {
    assertThat(
            problems(
                AMPLE,
                me -> new Letter(me, 0, 1, 7, 1, 100).send().await(),
                me -> new Letter(me, 0, 1, 7, 0, 100).receive().await()))
        .singleElement()
        .asString()
        .startsWith("member 1: message 0 with tag 7 from member 0 (100 bytes): byte 0 is");
  }

  @Test
  void aWaitThatRunsOutSaysWhoWaitedForWhat() throws InterruptedException {
    assertThat(problems(BRIEF, _ -> {}, me -> new Letter(me, 0, 1, 7, 1).receive().await()))
        .singleElement()
        .asString()
        .startsWith("member 1: receive of tag 7 from member 0")
        .endsWith("still waiting after 500 ms");
  }

  @Test
  void aCallThatNeverReturnsIsStuck() throws InterruptedException {
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    try {
      assertThat(problems(BRIEF, _ -> release.join(), _ -> {}))
          .singleElement()
          .asString()
          .startsWith("member 0: stuck at DetectionTest.java:");
    } finally {
      release.complete(true);
    }
  }

  @Test
  void aLoopThatNeverEndsIsSlow() throws InterruptedException {
    Consumer<Member> flushUntilClosed =
        me -> {
          while (true) {
            me.await(me.peer(0).flush());
          }
        };
    assertThat(problems(BRIEF, flushUntilClosed, _ -> {}))
        .singleElement()
        .asString()
        .startsWith("member 0: slow, not stuck");
  }

  @Test
  void aTrialThatNeverUsedItsTransportFails() throws InterruptedException {
    assertThat(problems(AMPLE, _ -> {}, _ -> {}))
        .contains("member 0: reached its peers by [], but the transport is shm");
  }
}

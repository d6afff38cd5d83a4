package dev.weft.tests.transports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.FabricException;
import dev.weft.fabric.FabricException.Reason;
import dev.weft.fabric.Match;
import dev.weft.fabric.Request;
import dev.weft.tests.ranks.Light;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A peer under SIGSTOP is slow, not dead. */
@Light
class StoppedPeerTest {
  @ParameterizedTest
  @EnumSource(Way.class)
  void oldAndNewPeersWaitForIt(Way way) {
    try (Endpoint survivor = way.open();
        Endpoint newcomer = way.open();
        Victim victim = Victim.start(way, survivor)) {
      victim.stop();
      MemorySegment expected = Programs.sample(VictimMain.LARGE);
      MemorySegment got = Programs.room(VictimMain.LARGE);
      List<Request> pending =
          List.of(
              newcomer.peer(victim.address()).flush(),
              victim.peer().send(expected, VictimMain.TO_VICTIM),
              victim.region().get(0, got));
      // Twice connect-millis.
      assertThat(
              catchThrowableOfType(
                      FabricException.class, () -> pending.getFirst().await(Duration.ofSeconds(1)))
                  .reason())
          .isEqualTo(Reason.TIMED_OUT);
      assertThat(pending).noneMatch(Request::isDone);
      assertThat(victim.peer().failure()).isEmpty();

      victim.process().signal("CONT");
      pending.forEach(request -> request.await(Way.PATIENCE));
      assertThat(got.mismatch(expected)).isEqualTo(-1);
      assertThat(victim.finish()).isEqualTo("right");
    }
  }

  @ParameterizedTest
  @EnumSource(Way.class)
  void aCloseThatRunsOutOfTimeHandsAllMemoryBack(Way way) {
    try (Endpoint survivor = way.open();
        Victim victim = Victim.start(way, survivor)) {
      victim.stop();
      MemorySegment sent = Programs.sample(VictimMain.LARGE);
      MemorySegment room = Programs.room(VictimMain.LARGE);
      List<Request> pending =
          List.of(
              victim.peer().send(sent, VictimMain.TO_VICTIM),
              victim.region().get(0, room),
              survivor.receive(room, Match.tag(VictimMain.FROM_VICTIM)));
      assertThat(survivor.close(Duration.ofMillis(200))).isFalse();
      assertThat(pending).allMatch(Request::isDone);
      assertThat(pending.getFirst().failure()).map(FabricException::reason).contains(Reason.CLOSED);
      sent.fill((byte) 0);
      room.fill((byte) 0);

      victim.process().signal("CONT");
      assertThat(victim.finish()).isEqualTo("failed");
      assertThat(room.mismatch(sent)).isEqualTo(-1);
    }
  }
}

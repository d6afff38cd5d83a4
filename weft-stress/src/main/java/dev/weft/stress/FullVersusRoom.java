package dev.weft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.weft.fabric.transport.shm.InboxWriter;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A writer that may sleep on a full inbox is seen by the reader that makes room. */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "The writer sleeps, and is woken.")
@Outcome(
    id = {"false, false", "false, true"},
    expect = ACCEPTABLE,
    desc = "The writer sees the room.")
@Outcome(expect = FORBIDDEN, desc = "The writer sleeps for ever.")
@State
public class FullVersusRoom {
  private final Ring ring = Ring.full();
  private final InboxWriter writer = ring.writer(1);

  @Actor
  public void sleep(ZZ_Result result) {
    result.r1 = writer.awaitRoom(0);
  }

  @Actor
  public void read(ZZ_Result result) {
    ring.take();
    if (ring.reader.hasWaiters()) {
      ring.reader.takeWaiters(index -> result.r2 = index == 1);
    }
  }
}

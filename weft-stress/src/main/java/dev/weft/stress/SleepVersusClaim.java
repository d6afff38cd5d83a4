package dev.weft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A reader that may sleep is rung by the next writer. */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "The reader sleeps, and is rung.")
@Outcome(id = "false, false", expect = ACCEPTABLE, desc = "The reader sees the claim.")
@Outcome(expect = FORBIDDEN, desc = "A wake-up was lost, or rung for nothing.")
@State
public class SleepVersusClaim {
  private final Ring ring = new Ring();
  private final Producer producer = new Producer(ring, 1, Ring.SHORT);

  @Actor
  public void write() {
    producer.offer();
  }

  @Actor
  public void sleep(ZZ_Result result) {
    result.r1 = ring.reader.arm();
  }

  @Arbiter
  public void listen(ZZ_Result result) {
    result.r2 = ring.rang;
  }
}

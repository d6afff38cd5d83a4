package dev.weft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** A frame is either refused, or keeps the sealed inbox from looking drained. */
@JCStressTest
@Outcome(id = "CLOSED, true, 0", expect = ACCEPTABLE, desc = "The seal came first.")
@Outcome(id = "ACCEPTED, false, 1", expect = ACCEPTABLE, desc = "The claim came first.")
@Outcome(expect = FORBIDDEN, desc = "An accepted frame would be lost.")
@State
public class SealVersusClaim {
  private final Ring ring = new Ring();
  private final Producer producer = new Producer(ring, 1, Ring.SHORT);

  @Actor
  public void write(LLL_Result result) {
    result.r1 = producer.offer();
  }

  @Actor
  public void seal(LLL_Result result) {
    ring.reader.seal();
    result.r2 = ring.reader.isDrained();
  }

  @Arbiter
  public void read(LLL_Result result) {
    result.r3 = ring.take();
  }
}

package dev.weft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLLL_Result;

/** A slot is written again only once the reader has finished with it. */
@JCStressTest
@Outcome(id = "FULL, 1, 2, 0", expect = ACCEPTABLE, desc = "The writer came too early.")
@Outcome(id = "ACCEPTED, 1, 2, 3", expect = ACCEPTABLE, desc = "The slot was used again.")
@Outcome(expect = FORBIDDEN, desc = "A frame was overwritten or lost.")
@State
public class SlotReuse {
  private final Ring ring = Ring.full();
  private final Producer third = new Producer(ring, 3, Ring.SHORT);

  @Actor
  public void write(LLLL_Result result) {
    result.r1 = third.offer();
  }

  @Actor
  public void read(LLLL_Result result) {
    result.r2 = ring.take();
  }

  @Arbiter
  public void drain(LLLL_Result result) {
    result.r3 = ring.take();
    result.r4 = ring.take();
  }
}

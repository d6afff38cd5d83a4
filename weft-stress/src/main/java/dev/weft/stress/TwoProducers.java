package dev.weft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Writers that claim at once get a slot and a piece of the data area each. */
@JCStressTest
@Outcome(
    id = {"1, 2", "2, 1"},
    expect = ACCEPTABLE,
    desc = "Both frames are whole.")
@Outcome(expect = FORBIDDEN, desc = "A frame was lost or overwritten.")
@State
public class TwoProducers {
  private final Ring ring = new Ring();
  private final Producer first = new Producer(ring, 1, Ring.LONG);
  private final Producer second = new Producer(ring, 2, Ring.LONG);

  @Actor
  public void writeFirst() {
    first.offer();
  }

  @Actor
  public void writeSecond() {
    second.offer();
  }

  @Arbiter
  public void read(II_Result result) {
    result.r1 = ring.take();
    result.r2 = ring.take();
  }
}

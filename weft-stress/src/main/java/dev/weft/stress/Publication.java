package dev.weft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** A reader that sees a stamp sees the header and the payload, wherever that lies. */
@JCStressTest
@Outcome(
    id = {"0, 0", "0, 1", "1, 0", "1, 2"},
    expect = ACCEPTABLE,
    desc = "Whole frames, in order.")
@Outcome(expect = FORBIDDEN, desc = "A frame was torn, or overtook.")
@State
public class Publication {
  private final Ring ring = new Ring();
  private final Producer first = new Producer(ring, 1, Ring.SHORT);
  private final Producer second = new Producer(ring, 2, Ring.LONG);

  @Actor
  public void write() {
    first.offer();
    second.offer();
  }

  @Actor
  public void read(II_Result result) {
    result.r1 = ring.take();
    result.r2 = ring.take();
  }
}

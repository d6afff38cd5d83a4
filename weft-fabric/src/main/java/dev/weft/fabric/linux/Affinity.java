package dev.weft.fabric.linux;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;

/** The cores that the calling thread may run on, of the first 1,024. */
public final class Affinity extends Downcalls {
  private static final MemorySegment GET_CORE = find("sched_getcpu");
  private static final MemorySegment GET_MASK = find("sched_getaffinity");
  private static final MemorySegment SET_MASK = find("sched_setaffinity");

  /**
   * Forbids the current core, which makes the kernel move the thread, and allows it again. A thread
   * that has no other core stays where it is.
   */
  public synchronized void leaveCore() {
    int core = (int) call(GET_CORE, 0, 0, 0, 0, 0, 0);
    if (core < 0 || core >= scratch.byteSize() * Byte.SIZE || !withMask(GET_MASK)) {
      return;
    }
    long word = scratch.getAtIndex(JAVA_LONG, core / Long.SIZE);
    scratch.setAtIndex(JAVA_LONG, core / Long.SIZE, word & ~(1L << core));
    if (withMask(SET_MASK)) {
      scratch.setAtIndex(JAVA_LONG, core / Long.SIZE, word);
      withMask(SET_MASK);
    }
  }

  private boolean withMask(MemorySegment function) {
    return (int) call(function, 0, scratch.byteSize(), scratch.address(), 0, 0, 0) == 0;
  }
}

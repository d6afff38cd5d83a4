package dev.weft.mpi.schedule;

import java.util.Arrays;

/** How a message is cut into consecutive blocks, one for each rank. It can be used again. */
public final class Partition {
  private long block;
  private long total;
  private long[] starts = {0};

  /** How many blocks have been added, or -1 if they are all cut to one length. */
  private int added = -1;

  /** Blocks of one length, as far as the total goes. */
  public Partition cut(long total, long block) {
    this.total = total;
    this.block = block;
    added = -1;
    return this;
  }

  /** Has no blocks until they are added. */
  public Partition clear() {
    total = 0;
    added = 0;
    return this;
  }

  public void add(long length) {
    if (++added == starts.length) {
      starts = Arrays.copyOf(starts, 2 * added);
    }
    total = starts[added] = Math.addExact(total, length);
  }

  /** Where a block starts. The one after the last starts at the end. */
  public long start(int index) {
    return added < 0 ? Math.min(total, index * block) : starts[index];
  }

  public long length(int index) {
    return length(index, 1);
  }

  /** The length of several blocks in a row. */
  long length(int index, int count) {
    return start(index + count) - start(index);
  }

  public long total() {
    return total;
  }
}

package dev.weft.fabric.memory;

/**
 * Blocks of one length at even distances: a piece of a {@link Shape} that four numbers describe.
 */
public final class Strip {
  /** Where the first block starts. */
  public long offset;

  public long blockBytes;
  public long blocks;

  /** From the start of one block to the start of the next. It may be 0 or negative. */
  public long stride;

  /** An empty strip. */
  public Strip() {}

  /** Becomes one block. */
  public void setRun(long offset, long bytes) {
    this.offset = offset;
    blockBytes = bytes;
    blocks = 1;
    stride = 0;
  }
}

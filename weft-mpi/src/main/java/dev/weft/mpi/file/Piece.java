package dev.weft.mpi.file;

/**
 * One rank's part in an access, checked and placed. It keeps the view and the mode that it was made
 * in, whatever later calls do to them.
 */
record Piece(boolean writes, View view, long position, Payload payload, boolean isAtomic) {
  /** A read takes in a hole up to this long, which costs less than another system call. */
  private static final int MAX_SIEVED_GAP = 8 << 10;

  /** A run from this length on is worth a system call of its own. */
  private static final int COARSE_BYTES = 16 << 10;

  private static final int SAMPLED_RUNS = 256;
  private static final int FEW_RUNS = 4;

  long end() {
    return position + payload.length();
  }

  Piece at(long position) {
    view.endOf(position, payload.length());
    return new Piece(writes, view, position, payload, isAtomic);
  }

  /** The offset of the first byte, or the greatest {@code long} if there is none. */
  long low() {
    return payload.length() == 0 ? Long.MAX_VALUE : view.offsetOf(position);
  }

  /** The offset after the last byte, or 0. */
  long high() {
    return payload.length() == 0 ? 0 : view.offsetOf(end() - 1) + 1;
  }

  /** Whether most of its first runs are short and near the next, so that aggregating pays. */
  boolean isFine() {
    int runs = 0;
    int fine = 0;
    for (long at = position; runs < SAMPLED_RUNS && at < end(); runs++) {
      long next = at + Math.min(view.runAt(at), end() - at);
      boolean isNear = next < end() && view.offsetOf(next) - view.offsetOf(at) < Stage.BYTES;
      fine += isNear && next - at < COARSE_BYTES ? 1 : 0;
      at = next;
    }
    return runs > FEW_RUNS && 2 * fine > runs;
  }

  /** Moves the data without help from other ranks, a window at a time, and returns its bytes. */
  long moveAlone(Storage storage) {
    Runs runs = new Runs();
    Stage stage = storage.borrowStage();
    try {
      long done = 0;
      while (done < payload.length()) {
        long window = view.offsetOf(position + done);
        int maxGap = writes ? Stage.BYTES : MAX_SIEVED_GAP;
        int bytes = runs.collect(view, position + done, end(), window, Stage.BYTES, maxGap);
        if (writes) {
          payload.pack(done, stage, bytes);
          runs.forEach(
              Stage.BYTES, (start, length, at) -> storage.write(window + start, stage, at, length));
        } else {
          int read = storage.read(window, stage, runs.end());
          int got = bytes == runs.end() ? read : runs.gather(stage, read, stage);
          payload.unpack(done, stage, got);
          if (got < bytes) {
            return done + got;
          }
        }
        done += bytes;
      }
      return done;
    } finally {
      storage.giveBack(stage);
    }
  }
}

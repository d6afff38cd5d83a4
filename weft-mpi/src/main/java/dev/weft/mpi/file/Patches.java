package dev.weft.mpi.file;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/**
 * The bytes that the ranks have given an aggregator for one window. They alone are written: reading
 * the holes and writing them back would undo what someone else puts there meanwhile.
 *
 * <p>Where holes leave many patches in a page, the first is written by a system call, which
 * reserves the page or says that the disk is full. The others are stored through a mapping.
 */
final class Patches {
  private static final int PAGE_SHIFT = 12;

  /** Fewer patches than this cost less to write than a mapping does to make. */
  private static final int WORTH_MAPPING = 32;

  private final BitSet covered = new BitSet();

  /** Copies runs that lie side by side to their places in the window. */
  void add(Runs runs, Stage packed, Stage window) {
    MemorySegment from = packed.memory();
    MemorySegment to = window.memory();
    runs.forEach(
        Stage.BYTES,
        (start, length, at) -> {
          MemorySegment.copy(from, at, to, start, length);
          covered.set(start, start + length);
        });
  }

  /** Writes the patches of a window that starts on a page, and forgets them. */
  void write(Storage storage, long offset, Stage window) {
    try {
      int end = covered.length();
      int left = writeFirstOfEachPage(storage, offset, window);
      if (left < WORTH_MAPPING || !store(storage, offset, window, end)) {
        forEach((start, length) -> storage.write(offset + start, window, start, length));
      }
    } finally {
      covered.clear();
    }
  }

  /** And the last of all, so that the file is long enough to map. Returns how many are left. */
  private int writeFirstOfEachPage(Storage storage, long offset, Stage window) {
    int last = covered.length();
    int reservedPage = -1;
    int left = 0;
    for (int start = covered.nextSetBit(0), end; start >= 0; start = covered.nextSetBit(end)) {
      end = covered.nextClearBit(start);
      int page = (end - 1) >> PAGE_SHIFT;
      if (page > reservedPage || end == last) {
        storage.write(offset + start, window, start, end - start);
        covered.clear(start, end);
        reservedPage = page;
      } else {
        left++;
      }
    }
    return left;
  }

  /** Returns false if plain writes must do it, which also find the cause if there is one. */
  private boolean store(Storage storage, long offset, Stage window, int end) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment file = storage.map(offset, end, arena);
      forEach((start, length) -> MemorySegment.copy(window.memory(), start, file, start, length));
      return true;
    } catch (IOException | InternalError unmappableOrFaulted) {
      return false;
    }
  }

  private interface Visitor {
    void visit(int start, int length);
  }

  private void forEach(Visitor visitor) {
    for (int start = covered.nextSetBit(0), end; start >= 0; start = covered.nextSetBit(end)) {
      end = covered.nextClearBit(start);
      visitor.visit(start, end - start);
    }
  }
}

package dev.weft.mpi.window;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.platform.SharedMemory;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Exchanges;
import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.Operand;
import dev.weft.mpi.core.Recovery;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.type.Element;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes windows. Each way is collective, and if it fails at one rank it fails at all. So a face
 * checks its arguments within the function that it passes.
 */
public final class Windows {
  /** Far above any memory, and low enough that a sum over the ranks of a host cannot overflow. */
  private static final long MAX_BYTES = 1L << 46;

  private static final long ALIGNMENT = 64;

  // What a rank tells the others first. Those that have memory may come by it in different ways.
  private static final long FAILED = 0;
  private static final long PRIVATE = 1;
  private static final long SHARED = 2;
  private static final long DYNAMIC = 3;
  private static final int WORDS = 5;

  /**
   * A rank's part of a window.
   *
   * @param count its length, in units of {@code countBytes}
   * @param unitBytes what a displacement counts
   * @param element what accesses must go with
   * @param memory binds the memory, or is null to have it allocated
   */
  public record Offer(
      long count,
      long countBytes,
      long unitBytes,
      Element element,
      @Nullable Consumer<Operand> memory) {}

  private final Context context;
  private final Errors errors;

  // What this rank has so far.
  private Directory.Entry entry = new Directory.Entry(Directory.UNKNOWN, 1, Element.BYTE);
  private @Nullable Span own;
  private WindowCore.@Nullable Allocation allocation;

  private Windows(Context parent) {
    parent.checkInter(false);
    context = Derivation.copy(parent, Kind.WINDOW, null).serving(Kind.WINDOW);
    errors = parent.local().errors();
    Channel.tieHandshakesToAll(context);
  }

  public static WindowCore create(Context parent, Supplier<Offer> offer) {
    Windows making = new Windows(parent);
    return making.jointly(() -> making.finish(PRIVATE, () -> making.take(offer.get())));
  }

  public static WindowCore dynamic(Context parent) {
    Windows making = new Windows(parent);
    return making.jointly(() -> making.finish(DYNAMIC, () -> {}));
  }

  /** Allocates one block of memory that every rank maps, with their parts in rank order. */
  public static WindowCore shared(Context parent, Supplier<Offer> offer) {
    Windows making = new Windows(parent);
    return making.jointly(
        () -> making.share(making.agree(SHARED, () -> making.measure(offer.get()))));
  }

  private WindowCore jointly(Supplier<WindowCore> making) {
    return Recovery.jointly(
        context, Kind.WINDOW, making, window -> window.withdraw(/* allHaveClosed= */ true));
  }

  /** Memory for a window, which is checked. */
  static Span bind(Errors errors, Consumer<Operand> binder) {
    Operand operand = new Operand(errors, new Span(), /* written= */ true);
    binder.accept(operand);
    operand.checkOutlivesCall();
    return operand.span();
  }

  private void measure(Offer offer) {
    if (offer.unitBytes < 1) {
      throw errors.of(ErrorClass.RANGE, "needs a displacement unit of at least 1");
    }
    long most = MAX_BYTES / Math.max(1, offer.countBytes);
    if (offer.count < 0 || offer.count > most) {
      throw errors.of(
          ErrorClass.COUNT,
          String.format(
              Locale.ROOT, "needs a size from 0 to %,d, but was given %,d", most, offer.count));
    }
    entry = new Directory.Entry(offer.count * offer.countBytes, offer.unitBytes, offer.element);
  }

  private void take(Offer offer) {
    measure(offer);
    if (offer.memory != null) {
      own = bind(errors, offer.memory);
      entry = new Directory.Entry(own.length(), offer.unitBytes, offer.element);
      return;
    }
    Arena arena = Arena.ofShared();
    try {
      adopt(arena, List.of(arena.allocate(entry.bytes(), ALIGNMENT)), /* isShared= */ false);
    } catch (OutOfMemoryError noRoom) {
      arena.close();
      throw errors.of(
          ErrorClass.MEMORY,
          "cannot allocate " + Element.BYTE.count(entry.bytes()) + " for the window");
    }
  }

  private WindowCore share(Directory directory) {
    if (context.size() == 1) {
      return finish(
          SHARED,
          () -> take(new Offer(entry.bytes(), 1, entry.unitBytes(), entry.element(), null)));
    }
    long bytes =
        Math.max(
            1, IntStream.range(0, context.size()).mapToLong(i -> directory.of(i).bytes()).sum());
    List<SharedMemory> made = new ArrayList<>();
    try {
      byte[] key =
          Exchanges.fromRoot(
              context,
              Kind.WINDOW,
              0,
              deferred -> {
                try {
                  made.add(new SharedMemory(bytes));
                  return made.getFirst().key();
                } catch (IOException failure) {
                  throw cannotShare(deferred, bytes, failure);
                }
              });
      return finish(SHARED, () -> map(key, bytes, directory));
    } finally {
      made.forEach(SharedMemory::close);
    }
  }

  private void map(byte[] key, long bytes, Directory directory) {
    Arena arena = Arena.ofShared();
    try {
      MemorySegment whole = SharedMemory.map(key, bytes, arena);
      List<MemorySegment> parts = new ArrayList<>();
      long start = 0;
      for (int rank = 0; rank < context.size(); start += directory.of(rank++).bytes()) {
        parts.add(whole.asSlice(start, directory.of(rank).bytes()));
      }
      adopt(arena, parts, /* isShared= */ true);
    } catch (IOException failure) {
      arena.close();
      throw cannotShare(errors, bytes, failure);
    }
  }

  private static MpiException cannotShare(Errors errors, long bytes, IOException failure) {
    return errors.of(
        ErrorClass.WINDOW,
        "cannot share "
            + Element.BYTE.count(bytes)
            + " of rank 0's memory: "
            + failure.getMessage());
  }

  private void adopt(Arena arena, List<MemorySegment> segments, boolean isShared) {
    allocation = new WindowCore.Allocation(arena, segments, isShared);
    own = Span.of(segments.get(isShared ? context.rank() : 0));
    // WindowCore.withdraw keeps the promise.
    own.vouch();
  }

  private WindowCore finish(long flavor, Runnable step) {
    try {
      Directory directory = agree(flavor, step);
      return new WindowCore(context, directory, own, allocation);
    } catch (RuntimeException failure) {
      if (allocation != null) {
        allocation.arena().close();
      }
      throw failure;
    }
  }

  /** Takes a step, and learns how it went at every rank. */
  private Directory agree(long flavor, Runnable step) {
    MpiException failure = null;
    try {
      step.run();
    } catch (MpiException thrown) {
      failure = thrown;
    }
    long[] all =
        Exchanges.allGather(
            context,
            Kind.WINDOW,
            failure == null ? flavor : FAILED,
            entry.bytes(),
            entry.unitBytes(),
            entry.element().code(),
            flavor == SHARED ? context.local().hostAmong(context.group()) : 0);
    if (failure != null) {
      throw failure;
    }
    List<Directory.Entry> entries = new ArrayList<>();
    for (int at = 0; at < all.length; at += WORDS) {
      String rank = "rank " + at / WORDS;
      long bytes = all[at + 1];
      if (all[at] == FAILED) {
        throw errors.of(
            ErrorClass.WINDOW, "cannot make the window, because it has failed at " + rank);
      }
      boolean suitsFlavor =
          flavor == DYNAMIC ? bytes == Directory.UNKNOWN : bytes >= 0 && bytes <= MAX_BYTES;
      if (all[at] != flavor || !suitsFlavor || all[at + 2] < 1) {
        throw errors.of(ErrorClass.MISMATCH, "makes another kind of window than " + rank + " does");
      }
      if (all[at + 4] != all[4]) {
        throw errors.of(
            ErrorClass.WINDOW,
            "needs ranks of one host, as splitByHost gives, but rank 0 and "
                + rank
                + " are on two");
      }
      entries.add(new Directory.Entry(bytes, all[at + 2], Element.ofSignature(all[at + 3])));
    }
    return new Directory(errors, entries);
  }
}

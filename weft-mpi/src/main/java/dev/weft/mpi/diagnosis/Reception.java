package dev.weft.mpi.diagnosis;

import dev.weft.fabric.platform.Platform;
import dev.weft.mpi.boot.Bootstrap;
import dev.weft.mpi.boot.JobVariables;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.report.Inquiry;
import dev.weft.mpi.report.Statement.Depth;
import dev.weft.mpi.report.Wire;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.Map;

/**
 * Where the job's owner asks a rank for its statement: see {@link Inquiry}.
 *
 * <p>Its thread looks in several times a second, and never sleeps in a system call. The JVM would
 * wait 0.3 s for such a thread when it exits, and an interrupt would close the socket. All who ask
 * between two looks share one statement, which bounds what they can cost the rank.
 */
final class Reception {
  private static final long LOOK_NANOS = 125_000_000;

  /** How soon it goes on with an answer that did not fit into the socket. */
  private static final long WRITE_NANOS = 2_000_000;

  /** Past this many, the oldest is sent away. */
  private static final int MOST_VISITORS = 32;

  private final LocalRank local;
  private final Platform platform;
  private final Clerk clerk;
  private final Path socket;
  private final ArrayDeque<Visitor> visitors = new ArrayDeque<>();
  private volatile boolean isOpen = true;

  private Reception(LocalRank local, Clerk clerk, Path socket) {
    this.local = local;
    this.platform = local.platform();
    this.clerk = clerk;
    this.socket = socket;
  }

  /** Opens it until the session has closed, and returns what closes it. */
  static Runnable open(LocalRank local, Clerk clerk) {
    String control = System.getenv(JobVariables.SOCKET);
    if (control == null || local.understudy() != null) {
      return () -> {};
    }
    Bootstrap.Place place = local.bootstrap().place();
    Path directory = Path.of(control).resolveSibling("");
    Reception reception =
        new Reception(
            local, clerk, Inquiry.socket(directory, place.lineage().number(), place.rank()));
    try {
      Thread thread = local.platform().startThread("weft-reception", reception::run);
      return () -> {
        reception.isOpen = false;
        local.platform().unpark(thread);
      };
    } catch (OutOfMemoryError noThread) {
      return () -> {};
    }
  }

  private void run() {
    // The program's start comes first, and a very short one never pays for the socket.
    platform.park(LOOK_NANOS);
    if (!isOpen) {
      return;
    }
    try (ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      listener.bind(UnixDomainSocketAddress.of(socket), MOST_VISITORS).configureBlocking(false);
      try {
        serve(listener);
      } finally {
        Files.deleteIfExists(socket);
      }
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError _) {
      // The job does not need it. Whoever asks is told that this rank has no socket.
    }
  }

  private void serve(ServerSocketChannel listener) {
    while (isOpen) {
      // An application that interrupts every thread must not make this one spin.
      Thread.interrupted();
      boolean isWriting = false;
      try {

        admit(listener);
        isWriting = attend();
      } catch (IOException | OutOfMemoryError _) {
        // The process is short of descriptors or heap. Visitors may ask again.
        dismissAllBut(0);
      } catch (RuntimeException failure) {
        dismissAllBut(0);
        local.bootstrap().note("a rank cannot be inspected: " + failure);
      }
      platform.park(isWriting ? WRITE_NANOS : LOOK_NANOS);
    }
    dismissAllBut(0);
  }

  private void admit(ServerSocketChannel listener) throws IOException {
    for (int admitted = 0; admitted < MOST_VISITORS; admitted++) {
      SocketChannel channel = listener.accept();
      if (channel == null) {
        return;
      }
      Visitor visitor = new Visitor(channel);
      visitors.addLast(visitor);
      visitor.admitIfOwnerOf(socket);
    }
  }

  /** Returns whether a visitor is taking an answer, and has not had all of it. */
  private boolean attend() {
    Map<Depth, byte[]> answers = new EnumMap<>(Depth.class);
    boolean isWriting = false;
    for (Visitor visitor : visitors) {
      isWriting |= visitor.attend(depth -> answers.computeIfAbsent(depth, this::answer));
    }
    visitors.removeIf(Visitor::hasLeft);
    dismissAllBut(MOST_VISITORS);
    return isWriting;
  }

  private void dismissAllBut(int most) {
    while (visitors.size() > most) {
      visitors.removeFirst().dismiss();
    }
  }

  private byte[] answer(Depth depth) {
    return Wire.encode(new Inquiry.Answer(clerk.take(depth), platform.nanoTime()));
  }
}

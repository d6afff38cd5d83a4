package dev.weft.cli.remote;

import dev.weft.cli.output.Pipe;
import dev.weft.cli.trunk.Strand;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Copies the standard streams of an agent's ranks to and from their strands. */
final class Outlets {
  private record Outlet(Pipe pipe, Strand strand) {}

  private final Set<Outlet> open = ConcurrentHashMap.newKeySet();

  /** The strands are those of {@link Message.Start}. */
  void join(Process rank, List<Strand> strands) {
    forward(new Outlet(new Pipe(rank, rank.getInputStream()), strands.get(0)));
    forward(new Outlet(new Pipe(rank, rank.getErrorStream()), strands.get(1)));
    if (strands.size() > 2) {
      Thread.ofPlatform().daemon().name("weft-stdin").start(() -> feed(strands.get(2), rank));
    }
  }

  private void forward(Outlet outlet) {
    open.add(outlet);
    Runnable copy =
        () -> {
          try {
            outlet.pipe().stream().transferTo(outlet.strand().out());
          } catch (IOException ended) {
            // The launcher has gone, and the job goes with it.
          } finally {
            close(outlet);
          }
        };
    Thread.ofPlatform().daemon().name("weft-output").start(copy);
  }

  private void close(Outlet outlet) {
    open.remove(outlet);
    outlet.strand().close();
  }

  private static void feed(Strand strand, Process rank) {
    byte[] buffer = new byte[8192];
    try (strand;
        InputStream in = strand.in();
        OutputStream out = rank.getOutputStream()) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        out.write(buffer, 0, count);
        out.flush();
      }
    } catch (IOException unread) {
      // A rank need not read its input.
    }
  }

  /** Returns when all that the ended ranks have written is on its way, however slow the reader. */
  void drain() throws InterruptedException {
    while (!open.isEmpty()) {
      Thread.sleep(Pipe.LOOK);
      open.stream().filter(outlet -> outlet.pipe().isAbandoned()).forEach(this::close);
    }
  }
}

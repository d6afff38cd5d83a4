package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.platform.Platform;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Linux's table of TCP sockets in procfs, which is all that NIO can learn of data that is not being
 * acknowledged. Reading it may take long, so a thread of its own does that, and the answer is there
 * for the next to ask.
 */
final class SocketTable {
  // The columns of a line.
  private static final int LOCAL = 1;
  private static final int REMOTE = 2;
  private static final int QUEUES = 4;
  private static final int RETRANSMITS = 6;
  private static final int PROBES = 8;

  /** What tells a connection from the others of this host. */
  record Key(int localPort, InetSocketAddress remote) {}

  /**
   * A connection's line.
   *
   * @param unacknowledged bytes that have been written, sent or not
   * @param retries retransmissions and probes since the last acknowledgement
   */
  record Row(long unacknowledged, int retries) {}

  /** A question about one connection. The answer is empty if the table does not have it. */
  private record Query(Key key, CompletableFuture<Optional<Row>> answer) {}

  private final Platform platform;
  private final Queue<Query> queries = new ConcurrentLinkedQueue<>();
  private @Nullable Thread reader;
  private volatile boolean closed;

  SocketTable(Platform platform) {
    this.platform = platform;
  }

  CompletableFuture<Optional<Row>> ask(Key key) {
    Query query = new Query(key, new CompletableFuture<>());
    queries.add(query);
    if (reader == null) {
      reader = platform.startThread("weft-sockets", this::serve);
    }
    platform.unpark(reader);
    return query.answer;
  }

  void close() {
    closed = true;
    if (reader != null) {
      platform.unpark(reader);
    }
  }

  private void serve() {
    while (!closed) {
      // An application that interrupts every thread must not make this one spin.
      Thread.interrupted();
      List<Query> batch = new ArrayList<>();
      for (Query query; (query = queries.poll()) != null; ) {
        batch.add(query);
      }
      if (batch.isEmpty()) {
        platform.park(Platform.FOREVER);
      } else {
        Map<Key, Row> rows = read(batch.stream().map(Query::key).collect(Collectors.toSet()));
        batch.forEach(query -> query.answer.complete(Optional.ofNullable(rows.get(query.key))));
      }
    }
  }

  private static Map<Key, Row> read(Set<Key> wanted) {
    Map<Key, Row> rows = new HashMap<>();
    for (String name : List.of("/proc/net/tcp6", "/proc/net/tcp")) {
      try (Stream<String> lines = Files.lines(Path.of(name))) {
        lines.skip(1).forEach(line -> parse(line, wanted, rows));
      } catch (IOException | UncheckedIOException | IllegalArgumentException _) {
        // This is not Linux, or it has no such family of addresses. Keep-alive remains.
      }
    }
    return rows;
  }

  private static void parse(String line, Set<Key> wanted, Map<Key, Row> rows) {
    String[] columns = line.strip().split(" +", -1);
    if (columns.length > PROBES) {
      Key key = new Key(address(columns[LOCAL]).getPort(), address(columns[REMOTE]));
      if (wanted.contains(key)) {
        rows.put(
            key,
            new Row(
                Long.parseLong(columns[QUEUES].split(":", 2)[0], 16),
                Integer.parseInt(columns[RETRANSMITS], 16) + Integer.parseInt(columns[PROBES])));
      }
    }
  }

  /** Reads such as "0100007F:1F90": words of the address in the host's byte order, and a port. */
  private static InetSocketAddress address(String text) {
    int colon = text.indexOf(':');
    ByteBuffer bytes = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
    for (int at = 0; at + 8 <= colon; at += 8) {
      bytes.putInt(HexFormat.fromHexDigits(text, at, at + 8));
    }
    try {
      return new InetSocketAddress(
          InetAddress.getByAddress(bytes.array()), Integer.parseInt(text.substring(colon + 1), 16));
    } catch (UnknownHostException badLength) {
      throw new IllegalArgumentException(text, badLength);
    }
  }
}

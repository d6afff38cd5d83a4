package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.Transport;
import dev.weft.fabric.transport.TransportListener;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Wraps transports, to record how payload travels and to make the bulk lane fail. */
final class Tap {
  /** How a part of a message travels. */
  enum Way {
    READ,
    WRITE,
    FRAMES
  }

  /** No process has memory here, so the kernel refuses the copy. */
  private static final long BAD_KEY = Long.MIN_VALUE;

  final Set<Way> tried = ConcurrentHashMap.newKeySet();
  private final Set<Way> broken;

  Tap(Set<Way> broken) {
    this.broken = broken;
  }

  Transport wrap(Transport real) {
    return Interceptor.of(
        Transport.class,
        (method, arguments) -> {
          if (arguments != null && arguments[0] instanceof TransportListener listener) {
            arguments[0] =
                Interceptor.of(
                    TransportListener.class,
                    (call, values) -> {
                      if (call.getName().equals("onLink")) {
                        values[1] = new TappedLink((Link) values[1]);
                      }
                      return call.invoke(listener, values);
                    });
          }
          Object result = method.invoke(real, arguments);
          return result instanceof Link link ? new TappedLink(link) : result;
        });
  }

  private final class TappedLink implements Link, BulkLane {
    final Link real;

    TappedLink(Link real) {
      this.real = real;
    }

    @Override
    public Offer offer(int control, long word0, long word1, Span payload, long from, int length) {
      if (control == Frames.DATA) {
        tried.add(Way.FRAMES);
      }
      return real.offer(control, word0, word1, payload, from, length);
    }

    @Override
    public int maxPayloadBytes() {
      return real.maxPayloadBytes();
    }

    @Override
    public int chunkBytes() {
      return real.chunkBytes();
    }

    @Override
    public int eagerBytes() {
      return real.eagerBytes();
    }

    @Override
    public String route() {
      return real.route();
    }

    @Override
    public BulkLane bulk() {
      return real.bulk() == null ? null : this;
    }

    @Override
    public long expose(Span memory) {
      return real.bulk().expose(memory);
    }

    @Override
    public void start(Transfer transfer) {
      Way way = transfer.isWrite() ? Way.WRITE : Way.READ;
      tried.add(way);
      real.bulk()
          .start(
              Interceptor.of(
                  Transfer.class,
                  (method, arguments) ->
                      broken.contains(way) && method.getName().equals("remoteKey")
                          ? (Object) BAD_KEY
                          : method.invoke(transfer, arguments)));
    }
  }
}

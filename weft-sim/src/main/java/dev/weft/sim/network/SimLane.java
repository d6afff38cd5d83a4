package dev.weft.sim.network;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.mpi.core.Transfer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Single copy between the two ends of a link. Some transfers fail half way, as real ones may. */
final class SimLane implements BulkLane {
  private static final int TRANSFERS_A_FAILURE = 4;

  private final SimLink link;

  /** By key, from 1. Like an address, a key goes on working after its operation has ended. */
  private final List<Span> exposed = new ArrayList<>();

  private int transfers;

  SimLane(SimLink link) {
    this.link = link;
  }

  @Override
  public long expose(Span memory) {
    Span kept = new Span();
    kept.slice(memory, 0, memory.length());
    exposed.add(kept);
    return exposed.size();
  }

  @Override
  public void start(Transfer transfer) {
    SimTransport owner = link.owner;
    long nanos = owner.network.scheduler.now() + owner.weather.delayNanos();
    owner.network.scheduler.at(nanos, () -> owner.deliver(_ -> transfer.finished(move(transfer))));
  }

  private boolean move(Transfer transfer) {
    SimLink far = Objects.requireNonNull(link.far);
    if (!far.owner.isOpen()) {
      return false;
    }
    Span remote = far.lane.exposed.get(Math.toIntExact(transfer.remoteKey() - 1));
    boolean fails = ++transfers % TRANSFERS_A_FAILURE == 0;
    long from = transfer.from();
    long count = (transfer.to() - from) / (fails ? 2 : 1);
    if (transfer.isWrite()) {
      transfer.local().copyTo(from, remote, from, count);
    } else {
      remote.copyTo(from, transfer.local(), from, count);
    }
    return !fails;
  }
}

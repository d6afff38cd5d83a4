package dev.weft.fabric.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operations that a peer knows by id. An id is a slot and a serial number, so one that is stale
 * or made up finds nothing.
 */
final class RendezvousTable {
  private @Nullable Operation[] slots = new Operation[16];
  private int[] freeSlots = new int[16];
  private int free;
  private int used;
  private int serial;

  boolean isEmpty() {
    return free == used;
  }

  void add(Operation operation) {
    if (free == 0 && used == slots.length) {
      slots = Arrays.copyOf(slots, used * 2);
      freeSlots = Arrays.copyOf(freeSlots, used * 2);
    }
    int slot = free > 0 ? freeSlots[--free] : used++;
    slots[slot] = operation;
    operation.id = (long) ++serial << 32 | slot;
  }

  /** The operation with this id, if it is with this peer and has this role. */
  @Nullable Operation get(long id, Peer peer, int role) {
    int slot = (int) id;
    Operation found = slot >= 0 && slot < used ? slots[slot] : null;
    return found != null && found.id == id && found.peer == peer.id && found.role == role
        ? found
        : null;
  }

  void remove(Operation operation) {
    int slot = (int) operation.id;
    slots[slot] = null;
    freeSlots[free++] = slot;
  }

  List<Operation> all() {
    List<Operation> all = new ArrayList<>();
    for (Operation operation : slots) {
      if (operation != null) {
        all.add(operation);
      }
    }
    return all;
  }
}

package dev.weft.tests.transports;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.FabricException;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Request;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/**
 * A process that is to be killed or stopped. Its arguments are its settings, the survivor's
 * address, and perhaps the length of the messages with which to flood that.
 */
final class VictimMain {
  static final int LARGE = 8 << 20;

  /** With more writers than cores, one is likely to be in the middle of a slot at any time. */
  static final int FLOODERS = 4;

  static final long FROM_VICTIM = 1;
  static final long TO_VICTIM = 2;

  private VictimMain() {}

  public static void main(String[] args) throws IOException {
    if (args.length == 2) {
      exchange(args[0], args[1]);
      return;
    }
    MemorySegment message = Programs.sample(Integer.parseInt(args[2]));
    for (int i = 0; i < FLOODERS; i++) {
      Peer survivor = Programs.open(args[0]).peer(args[1]);
      Thread.ofPlatform().daemon().start(() -> flood(survivor, message));
    }
    Programs.awaitEndOfInput();
  }

  private static void flood(Peer survivor, MemorySegment message) {
    for (long tag = 0; ; tag++) {
      survivor.send(message, tag).await();
    }
  }

  /** Offers a large message, room for one, and a region, and in the end says what it received. */
  private static void exchange(String settings, String address) throws IOException {
    try (Endpoint endpoint = Programs.open(settings)) {
      Peer survivor = endpoint.peer(address);
      MemorySegment room = Programs.room(LARGE);
      Request receive = endpoint.receive(room, Match.tag(TO_VICTIM).from(survivor));
      survivor.send(Programs.sample(LARGE), FROM_VICTIM);
      survivor.send(MemorySegment.ofArray(endpoint.register(Programs.sample(LARGE)).key())).await();
      System.out.println(endpoint + "\n" + endpoint.address());
      Programs.awaitEndOfInput();
      try {
        receive.await();
        System.out.println(room.mismatch(Programs.sample(LARGE)) < 0 ? "right" : "wrong");
      } catch (FabricException failure) {
        System.out.println("failed");
      }
    }
  }
}

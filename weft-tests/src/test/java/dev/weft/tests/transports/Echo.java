package dev.weft.tests.transports;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.FabricException;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.Request;
import java.lang.foreign.MemorySegment;
import java.time.Duration;

/**
 * With only settings as its argument, prints its address and returns one message. With an address
 * too, sends that message, and prints the peer or the error.
 */
final class Echo {
  private static final int LENGTH = 1 << 20;

  private Echo() {}

  public static void main(String[] args) {
    MemorySegment room = Programs.room(LENGTH);
    try (Endpoint endpoint = Programs.open(args[0])) {
      Request receive = endpoint.receive(room, Match.untagged());
      if (args.length == 1) {
        System.out.println(endpoint.address());
        receive.await(Duration.ofMinutes(1)).peer().send(room).await();
        return;
      }
      Peer server = endpoint.peer(args[1]);
      server.send(Programs.sample(LENGTH)).await();
      receive.await();
      System.out.println(room.mismatch(Programs.sample(LENGTH)) < 0 ? server : "wrong bytes");
    } catch (FabricException failure) {
      System.out.println(failure.getMessage());
    }
  }
}

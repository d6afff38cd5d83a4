package dev.weft.tests.transports;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.RemoteRegion;
import dev.weft.fabric.Request;
import dev.weft.tests.Command;
import dev.weft.tests.Running;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** A running {@link VictimMain}, as the survivor knows it. */
record Victim(Running process, String name, String address, Peer peer, RemoteRegion region)
    implements AutoCloseable {
  static Victim start(Way way, Endpoint survivor) {
    Running process =
        Command.of(Way.java(VictimMain.class, way.settings, survivor.address())).start();
    try {
      List<String> lines =
          process
              .awaitStdout(text -> text.endsWith("\n") && text.lines().count() == 2)
              .lines()
              .toList();
      byte[] room = new byte[100];
      Request key =
          survivor.receive(MemorySegment.ofArray(room), Match.untagged()).await(Way.PATIENCE);
      return new Victim(
          process,
          lines.get(0),
          lines.get(1),
          key.peer(),
          key.peer().region(Arrays.copyOf(room, (int) key.length())));
    } catch (RuntimeException | AssertionError failure) {
      process.close();
      throw failure;
    }
  }

  /** Returns once every thread has stopped. */
  void stop() {
    process.signal("STOP");
    Command.of(
            "sh",
            "-c",
            "while grep -h ^State /proc/$0/task/*/status | grep -qv stopped; do :; done",
            process.pid())
        .run()
        .expect(0);
  }

  /** Lets it go on to its end, and returns what it says of the message that it received. */
  String finish() {
    process.finishInput(new byte[0]);
    return process.await().expect(0).lines().getLast();
  }

  @Override
  public void close() {
    process.close();
  }
}

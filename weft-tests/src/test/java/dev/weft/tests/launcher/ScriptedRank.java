package dev.weft.tests.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.mpi.boot.ControlMessage;
import dev.weft.mpi.boot.JobVariables;
import dev.weft.tests.Command;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * A rank that speaks the launcher's protocol line by line, and so can do what the library never
 * would. Argument r is the script of rank r: steps with semicolons between them. A step is {@code
 * join}, {@code hang}, {@code exit N} or a request. Replies other than OK are printed.
 */
public final class ScriptedRank {
  private ScriptedRank() {}

  /** A job with one rank for each script. */
  static Command job(String... scripts) {
    return Command.weft(
        "run",
        "-n",
        scripts.length,
        "-cp",
        Command.HOME.resolve("weft-tests/target/test-classes"),
        ScriptedRank.class.getName(),
        List.of(scripts));
  }

  public static void main(String[] scripts) throws IOException, InterruptedException {
    String rank = System.getenv(JobVariables.RANK);
    // Like a real rank's, the connection stays open until the process ends.
    SocketChannel channel =
        SocketChannel.open(UnixDomainSocketAddress.of(System.getenv(JobVariables.SOCKET)));
    BufferedReader replies = new BufferedReader(Channels.newReader(channel, UTF_8));
    String hello =
        String.join(" ", "HELLO", ControlMessage.VERSION, System.getenv(JobVariables.SECRET), rank);
    for (String step : scripts[Integer.parseInt(rank)].split(";", -1)) {
      if (step.equals("hang")) {
        new CountDownLatch(1).await();
      } else if (step.startsWith("exit ")) {
        System.exit(Integer.parseInt(step.substring("exit ".length())));
      }
      channel.write(ByteBuffer.wrap(((step.equals("join") ? hello : step) + "\n").getBytes(UTF_8)));
      ControlMessage reply = ControlMessage.parse(replies.readLine());
      if (reply.verb() != ControlMessage.Verb.OK) {
        System.out.println(rank + " " + reply.verb() + " " + reply.field(0));
      }
    }
  }
}

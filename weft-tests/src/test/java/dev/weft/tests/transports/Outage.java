package dev.weft.tests.transports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.fabric.RemoteRegion;
import dev.weft.fabric.Request;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * The two programs of {@link HostTimeoutTest}. Each has an endpoint for every mode and state of a
 * link. With only settings it is the far one, and prints their addresses. The near one is also
 * given the far one's pid and addresses, for how many seconds to stop it, and a command that cuts
 * the link.
 */
final class Outage {
  static final int TIMEOUT_SECONDS = 2;
  static final List<String> LINKS =
      List.of("on idle", "on sending", "on full", "off idle", "off sending", "off full");

  /** Far more than the buffers of a connection hold. */
  private static final int FLOOD_BYTES = 16 << 20;

  private record Link(String name, Endpoint endpoint, Peer peer, RemoteRegion region) {
    Request flood() {
      region.put(0, Programs.room(FLOOD_BYTES));
      return peer.flush();
    }
  }

  private Outage() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    List<Endpoint> endpoints = LINKS.stream().map(link -> open(args[0], link)).toList();
    if (args.length == 1) {
      serve(endpoints);
      return;
    }
    List<Link> links = new ArrayList<>();
    for (String address : args[2].split(" ", -1)) {
      links.add(join(LINKS.get(links.size()), endpoints.get(links.size()), address));
    }
    List<Link> full = links.stream().filter(link -> link.name.endsWith("full")).toList();
    stop(args[1]);
    List<Request> floods = full.stream().map(Link::flood).toList();
    Thread.sleep(Duration.ofSeconds(Long.parseLong(args[3])));
    assertThat(floods).noneMatch(Request::isDone);
    assertThat(links).allMatch(link -> link.peer.failure().isEmpty());
    shell("kill -CONT " + args[1]);
    floods.forEach(Request::await);

    stop(args[1]);
    full.forEach(Link::flood);
    Thread.sleep(Duration.ofMillis(300));
    shell(args[4]);
    long cut = System.nanoTime();
    links.stream()
        .map(link -> awaitLoss(link, cut))
        .toList()
        .forEach(it -> System.out.println(it.join()));
  }

  private static Endpoint open(String settings, String link) {
    return Programs.open(
        settings
            + " transport=tcp host-timeout-seconds="
            + TIMEOUT_SECONDS
            + " native="
            + link.split(" ", 2)[0]);
  }

  private static void serve(List<Endpoint> endpoints) throws IOException {
    System.out.println(endpoints.stream().map(Endpoint::address).collect(Collectors.joining(" ")));
    for (Endpoint endpoint : endpoints) {
      Peer near = endpoint.receive(Programs.room(1), Match.untagged()).await().peer();
      near.send(MemorySegment.ofArray(endpoint.register(Programs.room(FLOOD_BYTES)).key())).await();
    }
    Programs.awaitEndOfInput();
  }

  private static Link join(String name, Endpoint endpoint, String address) {
    Peer peer = endpoint.peer(address);
    peer.send(Programs.room(1)).await();
    byte[] key = new byte[100];
    long length = endpoint.receive(MemorySegment.ofArray(key), Match.untagged()).await().length();
    return new Link(name, endpoint, peer, peer.region(Arrays.copyOf(key, (int) length)));
  }

  private static CompletableFuture<String> awaitLoss(Link link, long cutNanos) {
    Request receive = link.endpoint.receive(Programs.room(1), Match.untagged().from(link.peer));
    if (link.name.endsWith("sending")) {
      link.peer.send(Programs.room(100));
    }
    return receive
        .toFuture()
        .handle(
            (_, _) ->
                link.name
                    + "|"
                    + (System.nanoTime() - cutNanos) / 1_000_000
                    + "|"
                    + receive.failure().map(it -> it.reason() + " " + it.getMessage()).orElse(""));
  }

  private static void stop(String pid) throws IOException, InterruptedException {
    shell(
        "kill -STOP %1$s; while grep -h ^State /proc/%1$s/task/*/status | grep -qv stopped; do :; done"
            .formatted(pid));
  }

  private static void shell(String script) throws IOException, InterruptedException {
    assertThat(new ProcessBuilder("sh", "-ec", script).inheritIO().start().waitFor()).isZero();
  }
}

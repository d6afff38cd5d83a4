package dev.weft.tests.dynamic;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Intercommunicator;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.Port;
import dev.weft.mpi.Session;
import dev.weft.tests.ranks.Scenario;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Ports and names in the new API. For two ranks, of which rank 0 is the server. */
record Ports(Session session) {
  private static final Duration MOMENT = Duration.ofMillis(200);

  private Communicator self() {
    return session.self();
  }

  private boolean isServer() {
    return session.world().rank() == 0;
  }

  /** The name of the server's port, at both ranks. */
  private String share(Port port) {
    byte[] bytes = isServer() ? Texts.encode(List.of(port.name())) : Texts.room();
    session.world().bcast(Data.of(bytes), 0);
    return Texts.decode(bytes).getFirst();
  }

  @Scenario
  void aClientThatGaveUpIsPassedOver() {
    try (Port port = session.openPort()) {
      String name = share(port);
      if (!isServer()) {
        assertRefused(
            ErrorClass.PORT,
            "connect was not accepted in 200 ms",
            () -> self().connect(name, 0, MOMENT));
      }
      session.world().barrier();
      Thread.currentThread().interrupt();
      Intercommunicator other =
          isServer() ? self().accept(port, 0) : self().connect(name + "\n", 0);
      assertThat(Thread.interrupted()).isTrue();
      Roles.greetAll(other.merge(!isServer()));
      Communicator merged = other.merge(!isServer());
      assertThat(merged.rank()).isEqualTo(session.world().rank());
      merged.disconnect();
      other.disconnect();
    }
  }

  @Scenario
  void anAcceptThatTimesOutFailsAtEveryRank() {
    try (Port port = session.openPort()) {
      assertRefused(
          ErrorClass.PORT,
          "accept had no client in 200 ms",
          () -> session.world().accept(port, 0, MOMENT));
    }
  }

  @Scenario
  void closingFailsThoseThatWaitAndThoseThatCome() {
    Port port = session.openPort();
    Port idle = session.openPort();
    String name = share(port);
    CompletableFuture<MpiException> waiting =
        CompletableFuture.supplyAsync(
            () ->
                catchThrowableOfType(
                    MpiException.class,
                    () -> (isServer() ? self().accept(idle, 0) : self().connect(name, 0)).close()),
            Thread::startVirtualThread);
    assertThatThrownBy(() -> waiting.get(MOMENT.toMillis(), TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    session.world().barrier();
    port.close();
    idle.close();
    assertThat(waiting.join().errorClass()).isEqualTo(ErrorClass.PORT);
    assertRefused(
        ErrorClass.PORT,
        "accept was given a port that has been closed",
        () -> session.world().accept(port, 0));
    assertThatThrownBy(() -> session.world().connect(name, 1))
        .hasMessageContaining("finds the port closed or out of reach")
        .hasMessageNotContaining(name.substring(20, 40));
    port.close();
  }

  @Scenario
  void aMalformedNameFailsAtEveryRank() {
    Communicator world = session.world();
    try (Port port = session.openPort()) {
      String name = port.name();
      assertThat(name).matches("[!-~]{1,256}");
      char other = name.charAt(40) == 'A' ? 'B' : 'A';
      for (String bad :
          List.of(
              "port:", name.substring(0, 50), name.substring(0, 40) + other + name.substring(41))) {
        assertRefused(
            ErrorClass.PORT,
            "connect was given a port's name that has been cut short or changed",
            () -> world.connect(bad, 0));
      }
      assertRefused(
          ErrorClass.ARGUMENT,
          "accept was given a negative timeout",
          () -> world.accept(port, 0, MOMENT.negated()));
    }
    assertRefused(
        ErrorClass.PORT,
        "connect was given text that is not a port's name, which starts with port:",
        () -> world.connect("localhost:80", 0));
    assertRefused(
        ErrorClass.PORT,
        "connect needs a port's name, but was given null",
        () -> world.connect(null, 0));
    assertRefused(
        ErrorClass.PORT, "accept needs a port, but was given null", () -> world.accept(null, 0));
  }

  @Scenario
  void aPortListensOnLoopbackOnly() throws IOException {
    Set<String> before = Holdings.listeningAddresses();
    try (var _ = session.openPort()) {
      Set<String> after = Holdings.listeningAddresses();
      assertThat(after).allMatch(address -> address.matches("(0{16}FFFF0000)?0100007F:.*"));
      boolean hasTcp = !"shm".equals(System.getenv("WEFT_TRANSPORT"));
      assertThat(after).hasSize(before.size() + (hasTcp ? 1 : 0));
    }
    assertThat(Holdings.listeningAddresses()).isEqualTo(before);
  }

  @Scenario
  void aNameStandsUntilItIsWithdrawn() {
    String name = "a name, of rank " + session.world().rank();
    String others = "a name, of rank " + (1 - session.world().rank());
    assertThat(session.lookUp(name)).isEmpty();
    session.publish(name, "port of " + name);
    session.world().barrier();
    assertThat(session.lookUp(others)).contains("port of " + others);
    assertRefused(
        ErrorClass.SERVICE,
        "publish cannot publish '" + name + "': it is published already",
        () -> session.publish(name, "another"));
    assertRefused(
        ErrorClass.SERVICE,
        "unpublish cannot withdraw '" + name + "': it stands for another port",
        () -> session.unpublish(name, "another"));
    assertRefused(
        ErrorClass.NAME,
        "lookUp needs a name of 1 to 1024 characters, but was given one of 1025",
        () -> session.lookUp("x".repeat(1025)));
    session.world().barrier();
    session.unpublish(others, "port of " + others);
    assertThat(session.lookUp(others)).isEmpty();
  }
}

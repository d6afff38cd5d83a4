package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.PATIENCE;
import static dev.weft.fabric.Outcomes.finish;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Gives each test two endpoints that know each other's addresses, once for each wiring. */
@ParameterizedClass
@EnumSource(Wiring.class)
abstract class TwoEndpoints {
  @Parameter Wiring wiring;
  Endpoint alice;
  Endpoint bob;

  /** Bob, as Alice sees him. */
  Peer toBob;

  /** Alice, as Bob sees her. */
  Peer toAlice;

  @BeforeEach
  void open() {
    alice = wiring.open();
    bob = wiring.open();
    toBob = alice.peer(bob.address());
    toAlice = bob.peer(alice.address());
  }

  @AfterEach
  void close() {
    assertThat(List.of(alice.close(PATIENCE), bob.close(PATIENCE)))
        .as("closed in time")
        .containsOnly(true);
  }

  /** Returns once each has heard all that the other had sent. */
  void meet() {
    finish(toBob.flush(), toAlice.flush());
  }
}

package dev.weft.tests.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Light;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With the guard against a founding failure taken out, the batch of {@link HuntTest} fails. */
@Light
class GuardsTest {
  @ParameterizedTest(name = "{0}: without {3} in {1}.{2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          last-send     | Receiver | dropIncomplete | isWhole         | false | was sent, and never arrived
          peek-claim    | Closing  | run            | deliverOrCancel | true  | has not ended
          doorbell      | Events   | arm            | take            | false | nothing will ever wake
          doorbell      | Waiting  | await          | findPoller      | false | has work, and sleeps
          accumulate    | Sender   | flush          | removeFirst     | false | completed twice
          accumulate    | Sender   | start          | isEmpty         | true  | has not read the last put
          first-contact | Outbox   | control        | remember        | false | nothing will ever wake
          first-contact | Peer     | openCredit     | hasFirstCredit  | false | has a credit of
          """)
  void theSimulatorFindsTheFailure(
      String failure, String type, String method, String member, boolean answer, String symptom)
      throws ReflectiveOperationException {
    Mutant mutant = new Mutant(new Mutant.Guard(type, method, member, answer));
    // One defect may show in several ways, and which comes first depends on the schedules.
    List<String> found = new ArrayList<>();
    for (int seed = 1;
        seed <= HuntTest.TRAFFIC_SEEDS && found.stream().noneMatch(it -> it.contains(symptom));
        seed++) {
      mutant.firstFailure(Hunt.TRAFFIC, seed, 1).ifPresent(found::add);
    }
    assertThat(found).as(failure).anyMatch(it -> it.contains(symptom));
  }
}

package dev.weft.mpi.survive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.survive.Village.Villager;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Seeded runs in which ranks die, and close, between any two letters. */
@Timeout(120)
class ProtocolsTest {
  private static final int SEEDS = Integer.getInteger("weft-test.seeds", 3000);
  private static final int ROUNDS = 3;
  private static final Letter.Subject WORLD = new Letter.Subject(0, 0, 0);

  /** Its decision names the leader and the voters, so two that were made apart differ. */
  private record Voter(Villager owner, List<List<Long>> decisions) implements Consensus.Voter {
    @Override
    public long[] vote() {
      return new long[] {owner.self};
    }

    @Override
    public long[] decide(List<long @Nullable []> votes) {
      LongStream voters = votes.stream().filter(Objects::nonNull).flatMapToLong(LongStream::of);
      return LongStream.concat(LongStream.of(-1 - owner.self), voters).toArray();
    }

    @Override
    public void onDecision(long[] decision) {
      decisions.add(LongStream.of(decision).boxed().toList());
    }
  }

  @Test
  void allThatDecideDecideAlikeAndAllThatLiveDecide() {
    int changesOfLeader = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      List<Voter> voters = vote(new Random(seed));
      List<List<Long>> longest =
          voters.stream()
              .map(Voter::decisions)
              .max(Comparator.comparingInt(List::size))
              .orElseThrow();
      for (Voter voter : voters) {
        int count = voter.owner.hasDied ? voter.decisions.size() : ROUNDS;
        assertThat(voter.decisions)
            .as("seed %d, rank %d", seed, voter.owner.self)
            .hasSize(count)
            .isEqualTo(longest.subList(0, count))
            .allMatch(decision -> decision.contains((long) voter.owner.self));
      }
      changesOfLeader += longest.stream().map(List::getFirst).distinct().count() > 1 ? 1 : 0;
    }
    assertThat(changesOfLeader).isGreaterThan(SEEDS / 10);
  }

  private static List<Voter> vote(Random random) {
    Village village = new Village(2 + random.nextInt(6), random);
    List<Voter> voters = village.all.stream().map(it -> new Voter(it, new ArrayList<>())).toList();
    int[] begun = new int[voters.size()];
    int stepsADeath = 3 + random.nextInt(60);
    List<Runnable> calls = new ArrayList<>();
    do {
      maybeKill(village, random, stepsADeath);
      calls.clear();
      for (Villager rank : village.living()) {
        Voter voter = voters.get(rank.self);
        if (voter.decisions.size() == ROUNDS) {
          calls.add(() -> rank.isGone = true);
        } else if (voter.decisions.size() == begun[rank.self]) {
          calls.add(
              () -> {
                rank.consensus.begin(WORLD.agreement(++begun[rank.self]), village.peers(), voter);
                rank.advance();
              });
        }
      }
    } while (village.step(calls));
    return voters;
  }

  @Test
  void whatOneSurvivorHasHeardAllHave() {
    int spreadByTheDead = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      Village village = new Village(2 + random.nextInt(11), random);
      Villager revoker = village.all.getFirst();
      revoker.hear(Letter.ofRevocation(WORLD, revoker.self));
      revoker.advance();
      int stepsADeath = 1 + random.nextInt(30);
      do {
        maybeKill(village, random, stepsADeath);
      } while (village.step(List.of()));

      Set<Letter.Subject> expected = new HashSet<>();
      village.all.stream()
          .filter(it -> it.hasDied)
          .forEach(it -> expected.add(Letter.ofDeath(it.self).subject()));
      if (village.living().stream().anyMatch(it -> it.heard.contains(WORLD))) {
        expected.add(WORLD);
        spreadByTheDead += revoker.hasDied ? 1 : 0;
      }
      for (Villager rank : village.living()) {
        assertThat(rank.heard).as("seed %d, rank %d", seed, rank.self).isEqualTo(expected);
      }
    }
    assertThat(spreadByTheDead).isGreaterThan(SEEDS / 10);
  }

  /** Half of the victims are leaders. */
  private static void maybeKill(Village village, Random random, int stepsADeath) {
    List<Villager> living = village.living();
    if (living.size() > 1 && random.nextInt(stepsADeath) == 0) {
      village.kill(living.get(random.nextBoolean() ? 0 : random.nextInt(living.size())));
    }
  }
}

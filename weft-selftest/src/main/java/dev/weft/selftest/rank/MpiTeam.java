package dev.weft.selftest.rank;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.selftest.trial.Team;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The ranks of a job. */
record MpiTeam(Communicator world) implements Team {
  @Override
  public int size() {
    return world.size();
  }

  @Override
  public int index() {
    return world.rank();
  }

  @Override
  public List<String> share(List<String> lines) {
    byte[] own = lines.stream().map(it -> it + "\n").collect(Collectors.joining()).getBytes(UTF_8);
    int longest = Arrays.stream(world.allGather(own.length)).max().orElseThrow();
    if (longest == 0) {
      return List.of();
    }
    byte[] block = Arrays.copyOf(own, longest);
    Arrays.fill(block, own.length, longest, (byte) '\n');
    byte[] all = new byte[longest * size()];
    world.allGather(Data.of(block), Data.of(all));
    return new String(all, UTF_8).lines().filter(line -> !line.isEmpty()).toList();
  }
}

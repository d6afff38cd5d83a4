package dev.weft.selftest.trial;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.FabricException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Runs scripts, each time on fresh endpoints. Every process of the team makes the same calls.
 *
 * @param settings for every endpoint; if they name a transport, no other may be used
 * @param patience how long any one wait may take
 */
public record Trials(Team team, Map<String, String> settings, Duration patience) {
  // The kinds of line that the processes share.
  private static final String ADDRESS = "address ";
  private static final String TRANSPORT = "transport ";
  private static final String PROBLEM = "problem ";

  /** The longest that {@link #run} takes, as long as the team answers. */
  public Duration limit() {
    return Supervisor.limit(patience).multipliedBy(2);
  }

  /** The seed decides the sizes, the members' processes, and every choice of the script. */
  public Outcome run(Script script, long seed) throws InterruptedException {
    Map<Integer, Endpoint> endpoints = new TreeMap<>();
    List<String> opened = team.share(open(script.members(team.size()), seed, endpoints));
    if (!ofKind(PROBLEM, opened).isEmpty()) {
      endpoints.values().forEach(Endpoint::close);
      return new Outcome(Set.of(), ofKind(PROBLEM, opened));
    }
    List<String> addresses = addresses(opened);
    List<Member> members = new ArrayList<>();
    endpoints.forEach(
        (index, endpoint) -> members.add(new Member(index, endpoint, addresses, seed, patience)));

    List<String> played = team.share(marked(Supervisor.run(members, script::play, patience)));
    if (!played.isEmpty()) {
      // An endpoint may be wedged, and how it closes now would only hide the first failure.
      Supervisor.run(members, member -> member.endpoint().close(Duration.ZERO), patience);
      return new Outcome(Set.of(), ofKind(PROBLEM, played));
    }
    List<String> last = new ArrayList<>();
    members.forEach(member -> noteRoutes(member, last));
    last.addAll(marked(Supervisor.run(members, Member::close, patience)));
    List<String> closed = team.share(last);
    return new Outcome(new TreeSet<>(ofKind(TRANSPORT, closed)), ofKind(PROBLEM, closed));
  }

  /** Neighbours go to different processes, and the first moves on so that all get their turn. */
  private List<String> open(int members, long seed, Map<Integer, Endpoint> endpoints) {
    Map<String, String> all = new HashMap<>(settings);
    all.putAll(Sizes.settings(seed));
    List<String> lines = new ArrayList<>();
    for (int member = 0; member < members; member++) {
      if (Math.floorMod(member + seed / 4, team.size()) == team.index()) {
        try {
          Endpoint endpoint = Endpoint.open(all);
          endpoints.put(member, endpoint);
          lines.add(ADDRESS + member + " " + endpoint.address());
        } catch (FabricException failure) {
          lines.add(PROBLEM + "member " + member + ": " + failure.getMessage());
        }
      }
    }
    return lines;
  }

  private static List<String> addresses(List<String> lines) {
    Map<Integer, String> byMember = new TreeMap<>();
    for (String line : ofKind(ADDRESS, lines)) {
      String[] words = line.split(" ", 2);
      byMember.put(Integer.valueOf(words[0]), words[1]);
    }
    return List.copyOf(byMember.values());
  }

  private void noteRoutes(Member member, List<String> lines) {
    String chosen = settings.getOrDefault("transport", "auto");
    Set<String> used = new TreeSet<>();
    for (int other : member.others()) {
      used.add(Route.of(member.peer(other)).transport());
    }
    used.remove("");
    used.forEach(transport -> lines.add(TRANSPORT + transport));
    if (used.isEmpty() || !used.stream().allMatch(it -> isAllowed(it, chosen))) {
      lines.add(
          PROBLEM
              + "member %d: reached its peers by %s, but the transport is %s"
                  .formatted(member.index(), used, chosen));
    }
  }

  private static boolean isAllowed(String used, String chosen) {
    return chosen.equals("auto")
        || used.equals(chosen)
        || (chosen.equals("ofi") && used.startsWith("ofi:"));
  }

  private static List<String> marked(List<String> problems) {
    return problems.stream().map(problem -> PROBLEM + problem.replace('\n', ' ')).toList();
  }

  private static List<String> ofKind(String kind, List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith(kind))
        .map(line -> line.substring(kind.length()))
        .toList();
  }
}

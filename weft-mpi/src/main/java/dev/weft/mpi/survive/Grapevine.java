package dev.weft.mpi.survive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Takes news to every rank that lives, whoever dies on the way. The ranks stand in a ring. Each
 * watches the next that has not gone, and sees to it that this one has heard all that it knows
 * itself. So every death has a witness, and news goes all the way round. For speed each also
 * watches and tells those 2, 4, 8, ... places on, which makes log N links a rank, and log N hops.
 *
 * <pre>
 *   0 ─▶ 1 ─▶ (2) ─▶ (3) ─▶ 4 ─▶ 5 ─▶ 0     1 sees 2 go, tries 3, and tells 4 of both
 * </pre>
 *
 * <p>A rank is in the ring of its job, and in one more for each set of jobs that it has joined.
 */
public final class Grapevine {
  private final class Ring {
    final long[] peers;
    final int place;

    /** How many places on the next that has not gone is. */
    int gap = 1;

    Ring(long[] peers) {
      this.peers = peers;
      place = Arrays.binarySearch(peers, self);
    }

    void advance() {
      while (gap < peers.length && !tell(at(gap))) {
        gap++;
      }
      for (long distance = 2; distance < peers.length; distance *= 2) {
        tell(at(distance));
      }
    }

    private long at(long distance) {
      return peers[(int) ((place + distance) % peers.length)];
    }
  }

  private final long self;
  private final Post post;
  private final List<Ring> rings = new ArrayList<>();
  private final List<Letter> news = new ArrayList<>();
  private final Set<Letter.Subject> known = new HashSet<>();

  /** How much of the news each neighbour has been sent. */
  private final Map<Long, Integer> told = new HashMap<>();

  public Grapevine(long self, Post post) {
    this.self = self;
    this.post = post;
  }

  /** Shares all news with these peers, among which is this one. Each of them must do likewise. */
  public void join(long[] peers) {
    long[] sorted = LongStream.of(peers).sorted().toArray();
    if (rings.stream().noneMatch(ring -> Arrays.equals(ring.peers, sorted))) {
      rings.add(new Ring(sorted));
    }
  }

  /** Takes news, and returns false if it is old. */
  public boolean hear(Letter letter) {
    return known.add(letter.subject()) && news.add(letter);
  }

  /** Passes news on, and closes the gaps in the rings. */
  public void advance() {
    rings.forEach(Ring::advance);
  }

  /** Sends a peer all that it has not been sent, or returns false if it has gone. */
  public boolean tell(long peer) {
    if (post.isGone(peer)) {
      return false;
    }
    for (int next = told.getOrDefault(peer, 0); next < news.size(); next++) {
      post.send(peer, news.get(next));
    }
    told.put(peer, news.size());
    return true;
  }
}

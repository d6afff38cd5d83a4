package dev.weft.mpi.survive;

import dev.weft.mpi.survive.Letter.Kind;
import dev.weft.mpi.survive.Letter.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives every member that takes part the same decision, even one that dies just after it has learnt
 * it. The leader is the first member that has not gone.
 *
 * <pre>
 *  member   VOTE &gt;                        ACCEPTANCE &gt;
 *  leader           (decides) &lt; PROPOSAL                &lt; COMMIT
 * </pre>
 *
 * <p>Each step waits for all that have not gone. So once anybody has committed, every live member
 * holds that proposal, and a later leader proposes it again. A leader that holds none knows that
 * nobody has committed, and decides afresh.
 *
 * <p>A proposal also shows that every live member has begun. So any letter but a plain vote, about
 * an agreement that is not under way here, is about one that is over, and gets a commit in reply.
 * Nothing need be kept of those that are over.
 */
public final class Consensus {
  /** One member's part in one agreement. */
  public interface Voter {
    long[] vote();

    /** At a leader: the decision, from each member's vote. One that has gone may have none. */
    long[] decide(List<long @Nullable []> votes);

    void onDecision(long[] decision);
  }

  private final class Agreement {
    final Subject subject;
    final long[] members;
    final Voter voter;
    final long[] ownVote;
    final Map<Long, long[]> votes;
    final Set<Long> acceptors = new HashSet<>();

    /** All members before this one have gone. */
    int leader;

    int votedWith = -1;
    long @Nullable [] proposal;
    boolean hasProposed;

    /** As the leader: the member whose vote or acceptance it waits for. */
    int awaited;

    Agreement(Subject subject, long[] members, Voter voter, Map<Long, long[]> votes) {
      this.subject = subject;
      this.members = members;
      this.voter = voter;
      this.votes = votes;
      ownVote = voter.vote();
      votes.put(self, ownVote);
    }

    void advance() {
      while (members[leader] != self && post.isGone(members[leader])) {
        leader++;
      }
      if (members[leader] == self) {
        lead();
      } else if (votedWith != leader) {
        votedWith = leader;
        Kind kind = proposal == null ? Kind.VOTE : Kind.LATE_VOTE;
        post.send(members[leader], new Letter(kind, subject, ownVote));
      }
    }

    private void lead() {
      if (proposal == null && haveAllAnswered(votes.keySet())) {
        List<long @Nullable []> inOrder = new ArrayList<>();
        LongStream.of(members).forEach(member -> inOrder.add(votes.get(member)));
        proposal = voter.decide(inOrder);
      }
      if (proposal != null && !hasProposed) {
        hasProposed = true;
        awaited = 0;
        tell(LongStream.of(members), new Letter(Kind.PROPOSAL, subject, proposal));
      }
      if (hasProposed && haveAllAnswered(acceptors)) {
        commit();
      }
    }

    private boolean haveAllAnswered(Set<Long> answered) {
      for (; awaited < members.length; awaited++) {
        long member = members[awaited];
        if (member != self && !answered.contains(member) && !post.isGone(member)) {
          return false;
        }
      }
      return true;
    }

    void onProposal(long sender, long[] decision) {
      // One from before the present leader is the last word of a member that has gone.
      for (int member = leader; member < members.length; member++) {
        if (members[member] == sender) {
          leader = votedWith = member;
          proposal = decision;
          post.send(sender, new Letter(Kind.ACCEPTANCE, subject));
        }
      }
    }

    /** Tells all that take this member for the leader. */
    void commit() {
      underWay.remove(subject);
      tell(
          hasProposed ? LongStream.of(members) : votes.keySet().stream().mapToLong(it -> it),
          new Letter(Kind.COMMIT, subject));
      voter.onDecision(Objects.requireNonNull(proposal));
    }

    private void tell(LongStream peers, Letter letter) {
      peers
          .filter(peer -> peer != self && !post.isGone(peer))
          .forEach(peer -> post.send(peer, letter));
    }
  }

  private final long self;
  private final Post post;
  private final Map<Subject, Agreement> underWay = new LinkedHashMap<>();

  /** The votes, by peer, for agreements that have not begun here. */
  private final Map<Subject, Map<Long, long[]>> early = new HashMap<>();

  public Consensus(long self, Post post) {
    this.self = self;
    this.post = post;
  }

  /** Takes part in an agreement. Every member gives the same subject and the same members. */
  public void begin(Subject subject, long[] members, Voter voter) {
    Map<Long, long[]> votes = Objects.requireNonNullElseGet(early.remove(subject), HashMap::new);
    underWay.put(subject, new Agreement(subject, members, voter, votes));
  }

  public void onLetter(long sender, Letter letter) {
    Agreement agreement = underWay.get(letter.subject());
    if (agreement != null) {
      switch (letter.kind()) {
        case VOTE, LATE_VOTE -> agreement.votes.put(sender, letter.body());
        case PROPOSAL -> agreement.onProposal(sender, letter.body());
        case ACCEPTANCE -> agreement.acceptors.add(sender);
        case COMMIT -> agreement.commit();
        case DEATH, REVOCATION -> throw new IllegalArgumentException("news is no vote");
      }
    } else if (letter.kind() == Kind.VOTE) {
      early.computeIfAbsent(letter.subject(), _ -> new HashMap<>()).put(sender, letter.body());
    } else if (letter.kind() != Kind.COMMIT) {
      post.send(sender, new Letter(Kind.COMMIT, letter.subject()));
    }
  }

  /** Follows letters, beginnings, and the going of peers. */
  public void advance() {
    List.copyOf(underWay.values()).forEach(Agreement::advance);
  }
}

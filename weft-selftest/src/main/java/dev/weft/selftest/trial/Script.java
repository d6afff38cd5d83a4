package dev.weft.selftest.trial;

/** What the members of a trial do. */
public interface Script {
  /** How many members it has, in a team of this many processes. */
  int members(int processes);

  /**
   * Plays one member's part, and throws if anything is wrong. An endpoint that is left open gets no
   * further call until every member has finished.
   */
  void play(Member member);
}

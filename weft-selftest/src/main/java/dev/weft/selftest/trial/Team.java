package dev.weft.selftest.trial;

import java.util.List;

/** The processes that run trials together. */
public interface Team {
  int size();

  /** The place of this process, from 0. */
  int index();

  /** Waits until every process has given its lines, and returns them all, in the team's order. */
  List<String> share(List<String> lines);

  /** This process alone, in which every member is a thread. */
  static Team alone() {
    return new Team() {
      @Override
      public int size() {
        return 1;
      }

      @Override
      public int index() {
        return 0;
      }

      @Override
      public List<String> share(List<String> lines) {
        return List.copyOf(lines);
      }
    };
  }
}

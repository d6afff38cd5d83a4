package dev.weft.bench;

/** The kinds of job that cases run in. Each gets processes of its own. */
public enum Shape {
  /** Two ranks over shared memory. */
  PAIR(2),
  /** A pair that is measured once, soon after it has started, and then as usual. */
  FRESH(2),
  /** A pair that has first put many kinds of traffic through the library. */
  MIXED(2),
  /** A pair whose ranks call from several threads at once. */
  THREADS(2),
  /** More ranks than a small machine has cores. */
  CROWD(8),
  /** Two ranks over TCP on loopback. */
  TCP(2);

  private final int ranks;

  Shape(int ranks) {
    this.ranks = ranks;
  }

  public int ranks() {
    return ranks;
  }
}

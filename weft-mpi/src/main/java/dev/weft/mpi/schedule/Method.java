package dev.weft.mpi.schedule;

/**
 * How the messages of a collective are cut, where that depends on its size. Each message names its
 * method, so that ranks whose counts disagree find out, and do not take one part for another.
 */
public enum Method {
  PLAIN(""),
  /** The blocks of several ranks travel together. */
  BUNDLES("a small "),
  HALVES("a large "),
  PIECES("a very large "),
  /** Tells the hub of a crowd that the data is too long to go through it. */
  BYPASS("a longer ");

  private final String article;

  Method(String article) {
    this.article = article;
  }

  /** Such as "a large allReduce". */
  public String describe(String collective) {
    return article + collective;
  }
}

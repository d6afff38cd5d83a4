package dev.weft.fabric.settings;

import java.util.Collection;
import java.util.Optional;

/** Finds the name that a user probably meant. */
public final class Spelling {
  private static final int MOST_EDITS = 3;

  private Spelling() {}

  /** The candidate that is fewest edits away from the word, if any is close. */
  public static Optional<String> nearest(String word, Collection<String> candidates) {
    String best = null;
    int fewest = MOST_EDITS + 1;
    for (String candidate : candidates) {
      int edits = edits(word, candidate);
      if (edits < fewest) {
        best = candidate;
        fewest = edits;
      }
    }
    return Optional.ofNullable(best);
  }

  /** The Levenshtein distance. */
  private static int edits(String from, String to) {
    int[] row = new int[to.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}

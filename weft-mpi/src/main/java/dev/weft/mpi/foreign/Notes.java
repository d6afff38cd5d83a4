package dev.weft.mpi.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A rank's remarks to the user, each made once. Those of start-up are mostly the same at all ranks,
 * so they go through rank 0.
 */
final class Notes {
  private static final String KEY = "notes";
  private static final String END = "\0";

  private final Set<String> made = new LinkedHashSet<>();
  private boolean isStarting = true;

  static void print(String text) {
    System.err.println("weft: " + text.stripTrailing());
  }

  synchronized void add(String text) {
    if (made.add(text) && !isStarting) {
      print(text);
    }
  }

  /** Comes before the last fence of start-up. */
  synchronized void handIn(Pmi pmi) throws IOException {
    // Never empty, which not every launcher can store.
    pmi.put(KEY, (String.join(END, made) + END).getBytes(UTF_8));
    isStarting = false;
  }

  /** Comes after it, at rank 0. */
  static void printAll(Pmi pmi) throws IOException {
    Set<String> all = new LinkedHashSet<>();
    for (int rank = 0; rank < pmi.size(); rank++) {
      all.addAll(List.of(new String(pmi.get(rank, KEY), UTF_8).split(END, -1)));
    }
    all.remove("");
    all.forEach(Notes::print);
  }
}

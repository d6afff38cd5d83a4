package dev.weft.tests.dynamic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.mpi.Data;
import dev.weft.mpi.Intercommunicator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Lists of text between two groups. */
final class Texts {
  /** What a shell, or {@code java} itself, would change. */
  static final List<String> AWKWARD =
      List.of(
          "two words",
          "",
          "'single' \"double\"",
          "$HOME `id` $(id)",
          "*",
          "@file",
          "a\nb",
          "%20+\\");

  private static final int MOST_BYTES = 4096;

  private Texts() {}

  static byte[] encode(List<String> texts) {
    return Arrays.copyOf(String.join("\1", texts).getBytes(UTF_8), MOST_BYTES);
  }

  static byte[] room() {
    return new byte[MOST_BYTES];
  }

  static List<String> decode(byte[] bytes) {
    return List.of(new String(bytes, UTF_8).replace("\0", "").split("\1", -1));
  }

  static void send(Intercommunicator to, int rank, List<String> texts) {
    to.send(Data.of(encode(texts)), rank, 0);
  }

  static List<String> receive(Intercommunicator from, int rank) {
    byte[] bytes = room();
    from.recv(Data.of(bytes), rank, 0);
    return decode(bytes);
  }

  static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}

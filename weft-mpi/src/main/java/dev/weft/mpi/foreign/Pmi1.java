package dev.weft.mpi.foreign;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.util.Base64;
import java.util.Optional;

/**
 * PMI-1, as Hydra and {@code srun --mpi=pmi2} speak it: a line of {@code name=value} fields, and a
 * line in reply.
 *
 * <p>Hydra cuts a long value without a word and dies of an empty one, and Slurm hangs on a long
 * line. So a value goes as Base64 in pieces, of which the first starts with their count and a dot.
 * It has no padding, which would pass for the end of a name.
 */
final class Pmi1 implements Pmi {
  private static final int PIECE_CHARS = 700;

  /** Room in the first piece for the count. */
  private static final int COUNT_CHARS = 12;

  private static final int MOST_LINE_CHARS = 1 << 16;

  /** The launcher's end. */
  interface Line {
    void write(byte[] bytes) throws IOException;

    /** Waits for some bytes. At the end there are none. */
    byte[] read() throws IOException;

    /** Writes while another thread may be reading. */
    void interject(byte[] bytes) throws IOException;
  }

  private final Line line;
  private final int rank;
  private final int size;
  private final int program;
  private final String space;
  private final int pieceChars;

  Pmi1(Line line, int rank, int size) throws IOException {
    this.line = line;
    this.rank = rank;
    this.size = size;
    ask("init pmi_version=1 pmi_subversion=1", "response_to_init");
    pieceChars =
        Math.min(PIECE_CHARS, ask("get_maxes", "maxes").number("vallen_max") - COUNT_CHARS - 1);
    if (pieceChars < 1) {
      throw new IOException("the launcher's values are too short to be of use");
    }
    space = ask("get_my_kvsname", "my_kvsname").text("kvsname");
    program = ask("get_appnum", "appnum").number("appnum");
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int program() {
    return program;
  }

  @Override
  public void put(String key, byte[] value) throws IOException {
    String text = Base64.getUrlEncoder().withoutPadding().encodeToString(value);
    int pieces = Math.max(1, Math.ceilDiv(text.length(), pieceChars));
    for (int i = 0; i < pieces; i++) {
      String piece = text.substring(i * pieceChars, Math.min(text.length(), (i + 1) * pieceChars));
      ask(
          "put " + address(rank, key, i) + " value=" + (i == 0 ? pieces + "." : "") + piece,
          "put_result");
    }
  }

  @Override
  public byte[] get(int owner, String key) throws IOException {
    String first = piece(owner, key, 0);
    int dot = first.indexOf('.');
    try {
      int pieces = Integer.parseInt(first.substring(0, Math.max(0, dot)));
      StringBuilder text = new StringBuilder(first.substring(dot + 1));
      for (int i = 1; i < pieces; i++) {
        text.append(piece(owner, key, i));
      }
      return Base64.getUrlDecoder().decode(text.toString());
    } catch (IllegalArgumentException garbled) {
      throw new IOException("the launcher has garbled the " + key + " of rank " + owner, garbled);
    }
  }

  private String piece(int owner, String key, int index) throws IOException {
    return ask("get " + address(owner, key, index), "get_result").text("value");
  }

  private String address(int owner, String key, int piece) {
    return "kvsname=" + space + " key=weft-" + key + "-" + owner + "-" + piece;
  }

  @Override
  public void fence() throws IOException {
    ask("barrier_in", "barrier_out");
  }

  @Override
  public void abort(int status) throws IOException {
    line.interject(encode("abort exitcode=" + status));
  }

  @Override
  public void finish() throws IOException {
    ask("finalize", "finalize_ack");
  }

  /** One at a time, because Slurm loses the second of two requests that it reads at once. */
  private synchronized Reply ask(String request, String expected) throws IOException {
    line.write(encode(request));
    Reply reply = new Reply(request.split(" ", 2)[0], readLine());
    // Some replies have no code.
    if (!reply.text("cmd").equals(expected) || !reply.field("rc").orElse("0").equals("0")) {
      throw reply.unexpected();
    }
    return reply;
  }

  private static byte[] encode(String request) {
    return ("cmd=" + request + "\n").getBytes(US_ASCII);
  }

  private String readLine() throws IOException {
    StringBuilder text = new StringBuilder();
    while (text.indexOf("\n") < 0 && text.length() < MOST_LINE_CHARS) {
      byte[] more = line.read();
      if (more.length == 0) {
        throw new IOException("the launcher has hung up");
      }
      text.append(new String(more, US_ASCII));
    }
    return text.toString().strip();
  }

  /** Its fields come in any order. */
  private record Reply(String request, String line) {
    Optional<String> field(String name) {
      for (String word : line.split(" ", -1)) {
        if (word.startsWith(name + "=")) {
          return Optional.of(word.substring(name.length() + 1));
        }
      }
      return Optional.empty();
    }

    String text(String name) throws IOException {
      return field(name).orElseThrow(this::unexpected);
    }

    int number(String name) throws IOException {
      return field(name)
          .filter(it -> it.matches("-?\\d{1,9}"))
          .map(Integer::valueOf)
          .orElseThrow(this::unexpected);
    }

    IOException unexpected() {
      return new IOException("the launcher answered PMI's " + request + " with '" + line + "'");
    }
  }
}

package dev.weft.cli.trunk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.ProtocolException;
import java.util.Base64;

/**
 * One line on a trunk: {@code KIND STRAND PAYLOAD}, with the payload in Base64. Lines of text pass
 * through whatever carries a remote command's output, and srun holds back anything else.
 *
 * <p>A {@link #BEAT} may stand anywhere, even inside a line, and says only that its sender is
 * there.
 */
@SuppressWarnings("ArrayRecordComponent") // A frame is passed on, and never compared.
record Frame(Kind kind, int strand, byte[] payload) {
  static final int BEAT = '.';
  static final int MOST_PAYLOAD_BYTES = 32 * 1024;
  static final int MOST_LINE_BYTES = 2 * MOST_PAYLOAD_BYTES;

  enum Kind {
    /** The strand exists from here on. */
    OPEN,
    DATA,
    /** Half a window of data has been read, so as much again may be sent. */
    MORE,
    /** The sender will neither write nor read any more. */
    CLOSE
  }

  Frame(Kind kind, int strand) {
    this(kind, strand, new byte[0]);
  }

  byte[] encode() {
    String line = kind + " " + strand + " " + Base64.getEncoder().encodeToString(payload) + "\n";
    return line.getBytes(ISO_8859_1);
  }

  /** Reads a line that has lost its beats and its end. */
  static Frame parse(String line) throws ProtocolException {
    try {
      String[] words = line.split(" ", 3);
      return new Frame(
          Kind.valueOf(words[0]), Integer.parseInt(words[1]), Base64.getDecoder().decode(words[2]));
    } catch (IllegalArgumentException | IndexOutOfBoundsException garbled) {
      throw new ProtocolException("something else has written into the connection");
    }
  }
}

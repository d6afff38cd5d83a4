package dev.weft.mpi.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;

/**
 * One line between a rank and the launcher: a verb and its URL-encoded fields, with a space before
 * each field. A rank sends one request at a time, and each gets one reply.
 */
public record ControlMessage(Verb verb, List<String> fields) {
  /** The version of this protocol, which {@link Verb#HELLO} carries. */
  public static final String VERSION = "3";

  /** The longest line, with its line feed, that either side reads. */
  public static final int MAX_LINE_BYTES = 64 * 1024;

  /** Even at nine encoded bytes a character, this much text fits in a line. */
  private static final int MAX_TEXT_CHARS = 7000;

  private static final int ANY_NUMBER = -1;

  /** What a line asks or answers. The reply to a request is OK or REFUSED, unless it says so. */
  public enum Verb {
    /** Version, secret, rank. The first request on a connection. */
    HELLO(3),
    /** As HELLO, on one more connection of a rank, for a request that takes long. */
    ALSO(3),
    /** Key, value. Publishes a value under the rank that sends it. */
    PUT(2),
    /** Answered once every rank has sent it. */
    FENCE(0),
    /** Job's number, rank, key. Answered at once with VALUE, or REFUSED if there is none. */
    GET(3),
    /** Text for the user. The launcher prints each distinct text once. */
    NOTE(1),
    /** The rank is closing its session. It may still send NOTE, GET and ABORT. */
    FINALIZE(0),
    /**
     * Job's number, rank. It seems to have died. Answered late, unless it has closed its session.
     */
    SUSPECT(3),
    /**
     * Job's number, rank. It is out of reach, in a job that survives. Answered at once with a
     * {@link Fate} as VALUE.
     */
    LOST(2),
    /** Exit status, cause. Ends the job. The cause completes the sentence "rank 2 ...". */
    ABORT(2),

    /** Exit status, report. Ends the job, and blames no rank. */
    END(2),
    /** The fields of each {@link Recipe}. Answered late, with the new job's number as VALUE. */
    SPAWN(ANY_NUMBER),
    /** Name, port. */
    PUBLISH(2),
    /** Name. Answered with VALUE, or with OK if it is not published. */
    LOOK_UP(1),
    /** Name, port. */
    UNPUBLISH(2),
    OK(0),
    /** What was asked for. */
    VALUE(1),
    /** The reason. */
    REFUSED(1);

    private final int fieldCount;

    Verb(int fieldCount) {
      this.fieldCount = fieldCount;
    }
  }

  /** What the launcher says of a rank that another has lost. */
  public enum Fate {
    /** It has closed its session. */
    LEFT,
    /** It has died, or will be ended. */
    DIED,
    /** The rank that asks has been lost itself, and must not be believed. */
    ASKER_DIED
  }

  public ControlMessage {
    fields = List.copyOf(fields);
    if (verb.fieldCount != ANY_NUMBER && fields.size() != verb.fieldCount) {
      throw new IllegalArgumentException(
          verb + " takes " + verb.fieldCount + " fields, but has " + fields.size());
    }
  }

  public static ControlMessage of(Verb verb, String... fields) {
    return new ControlMessage(verb, List.of(fields));
  }

  public static ControlMessage refusal(Exception reason) {
    return of(Verb.REFUSED, shortened(String.valueOf(reason.getMessage())));
  }

  /** As much of a text for people as is sure to fit in a line. */
  static String shortened(String text) {
    return text.length() <= MAX_TEXT_CHARS ? text : text.substring(0, MAX_TEXT_CHARS) + "...";
  }

  /**
   * Reads a line that has lost its line feed.
   *
   * @throws IllegalArgumentException if it is not a message
   */
  public static ControlMessage parse(String line) {
    String[] words = line.split(" ", -1);
    List<String> fields = new ArrayList<>();
    for (int i = 1; i < words.length; i++) {
      fields.add(URLDecoder.decode(words[i], UTF_8));
    }
    return new ControlMessage(Verb.valueOf(words[0]), fields);
  }

  public String field(int index) {
    return fields.get(index);
  }

  /** The line, with its line feed. */
  public byte[] encode() {
    StringBuilder line = new StringBuilder(verb.name());
    for (String field : fields) {
      line.append(' ').append(URLEncoder.encode(field, UTF_8));
    }
    return line.append('\n').toString().getBytes(UTF_8);
  }
}

package dev.weft.mpi.core;

import dev.weft.fabric.engine.Engine;
import dev.weft.fabric.engine.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The notes by which ranks learn each other's lines. Each is answered by the thread that takes
 * notes, so a rank that computes or waits answers too.
 *
 * <pre>
 *  ASK      | serial 8 | id | signature 8 | is an error 1
 *  FAREWELL | serial 8 | count 4 | sightings
 *  REPLY    | serial 8 | count 4 | sightings
 * </pre>
 */
final class Inquiries {
  private static final int ASK = 0;
  private static final int FAREWELL = 1;
  private static final int REPLY = 2;

  // Only a rank that is stopped, or starved of time, makes another wait so long.
  static final long ASK_NANOS = 5_000_000_000L;
  private static final long FAREWELL_NANOS = 2_000_000_000L;

  private static final long LOOK_NANOS = 200_000;

  /** Past this many farewells, those from other jobs are not kept. */
  private static final int MOST_STRANGERS = 1024;

  private interface Writer {
    void writeTo(DataOutput out) throws IOException;
  }

  private record Question(
      long peer, long serial, AtomicReference<@Nullable List<Sighting>> reply) {}

  private final LocalRank local;
  private final Journal journal;
  private final AtomicLong serials = new AtomicLong();
  private final Map<Long, Question> open = new ConcurrentHashMap<>();
  private final Map<Long, List<Sighting>> lastWords = new ConcurrentHashMap<>();

  Inquiries(LocalRank local, Journal journal) {
    this.local = local;
    this.journal = journal;
    local.postbox().on(Postbox.Topic.CHECK, this::onNote);
  }

  /**
   * What a peer knows of one of its calls, as {@link Sighting#best}. Not under the engine's lock.
   *
   * @param isError whether the program is about to be told, so that the peer need not tell it again
   */
  @Nullable Sighting ask(long peer, Sighting.Id id, long signature, boolean isError) {
    Question question =
        pose(
            peer,
            ASK,
            encode(
                out -> {
                  id.writeTo(out);
                  out.writeLong(signature);
                  out.writeBoolean(isError);
                }));
    List<Sighting> reply = await(question, local.nanoTime() + ASK_NANOS);
    return Sighting.best(
        reply != null ? reply : lastWords.getOrDefault(peer, List.of()), id, signature);
  }

  /**
   * Leaves some calls with the peers that this rank has sent to, and waits until they have them. A
   * note does not pass a message that has left, so by then they have those messages too.
   */
  void sayFarewell(List<Snapshot.Lane> lanes, List<Sighting> words) {
    byte[] body = encode(words);
    List<Question> questions = new ArrayList<>();
    for (Snapshot.Lane lane : lanes) {
      if (lane.end() == null && (lane.framesSent() > 0 || lane.isBusy())) {
        questions.add(pose(lane.peer(), FAREWELL, body));
      }
    }
    long deadline = local.nanoTime() + FAREWELL_NANOS;
    questions.forEach(question -> await(question, deadline));
  }

  /** The last collectives of the peers that have said farewell. */
  SortedMap<Long, List<Sighting>> lastWords() {
    return new TreeMap<>(lastWords);
  }

  private Question pose(long peer, int verb, byte[] body) {
    Question question = new Question(peer, serials.incrementAndGet(), new AtomicReference<>());
    open.put(question.serial, question);
    send(peer, verb, question.serial, body);
    return question;
  }

  private @Nullable List<Sighting> await(Question question, long deadlineNanos) {
    Engine engine = local.engine;
    boolean interrupted = false;
    do {
      engine.poll();
      if (question.reply.get() == null) {
        interrupted |= Thread.interrupted();
        local.platform().park(LOOK_NANOS);
      }
    } while (question.reply.get() == null
        && !local.isClosed()
        && engine.inspector().endOf(question.peer) == null
        && local.nanoTime() - deadlineNanos < 0);
    open.remove(question.serial);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return question.reply.get();
  }

  private void onNote(long sender, byte[] note) {
    DataInput in = new DataInputStream(new ByteArrayInputStream(note));
    try {
      int verb = in.readByte();
      long serial = in.readLong();
      if (verb == ASK) {
        send(sender, REPLY, serial, encode(answer(in)));
      } else if (verb == FAREWELL) {
        if (local.acquaintances.isOfOwnJob(sender) || lastWords.size() < MOST_STRANGERS) {
          lastWords.put(sender, decode(in));
        }
        send(sender, REPLY, serial, encode(List.of()));
      } else {
        Question question = open.get(serial);
        if (question != null && question.peer == sender) {
          question.reply.set(decode(in));
        }
      }
    } catch (IOException | IllegalArgumentException garbled) {
      // Whoever waits for it goes on without a line.
    }
  }

  private List<Sighting> answer(DataInput in) throws IOException {
    Sighting.Id id = Sighting.Id.readFrom(in);
    Sighting sighting = journal.lookUp(id, in.readLong());
    if (in.readBoolean()) {
      journal.markTroubled(id.key());
    }
    return sighting == null ? List.of() : List.of(sighting);
  }

  private void send(long peer, int verb, long serial, byte[] body) {
    ByteBuffer note = ByteBuffer.allocate(1 + Long.BYTES + body.length);
    note.put((byte) verb).putLong(serial).put(body);
    local.postbox().send(peer, Postbox.Topic.CHECK, note.array());
  }

  private static byte[] encode(List<Sighting> sightings) {
    return encode(
        out -> {
          out.writeInt(sightings.size());
          for (Sighting sighting : sightings) {
            sighting.writeTo(out);
          }
        });
  }

  private static byte[] encode(Writer writer) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      writer.writeTo(new DataOutputStream(bytes));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  private static List<Sighting> decode(DataInput in) throws IOException {
    List<Sighting> sightings = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      sightings.add(Sighting.readFrom(in));
    }
    return sightings;
  }
}

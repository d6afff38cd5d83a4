package dev.weft.mpi.core;

import dev.weft.fabric.engine.Inspector;
import dev.weft.fabric.engine.Note;
import java.util.Arrays;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Notes between ranks, each a topic's byte and a body. One thread takes them, and runs the
 * handlers. A note is never waited for without a timeout, since it may be dropped or its reader
 * stopped.
 */
public final class Postbox {
  /** What a note is about. */
  public enum Topic {
    /** Unasked, to the coordinator: how a rank is waiting. */
    WAITING,

    /** To the coordinator: a rank has waited too long. */
    STALLED,

    /** From the coordinator: either of those has arrived. */
    RECEIPT,

    /** From the coordinator: a request for a statement. */
    QUESTION,
    ANSWER,

    /** Between ranks that check each other's calls. */
    CHECK
  }

  /** Takes a note. It must not wait for long, as every other note waits for it. */
  public interface Handler {
    void onNote(long sender, byte[] body);
  }

  private final long self;
  private final Inspector inspector;
  private final Map<Topic, Handler> handlers = new ConcurrentHashMap<>();
  private final Queue<Note> fromSelf = new ConcurrentLinkedQueue<>();
  private volatile Runnable bell = () -> {};

  Postbox(long self, Inspector inspector) {
    this.self = self;
    this.inspector = inspector;
    inspector.onNote(() -> bell.run());
  }

  public void on(Topic topic, Handler handler) {
    handlers.put(topic, handler);
  }

  /** Says how to wake the thread that takes the notes. */
  public void ringWith(Runnable bell) {
    this.bell = bell;
  }

  /** Sends without waiting, from any thread: see {@link Inspector#tell}. */
  @SuppressWarnings("EnumOrdinal") // The ranks of a job share a protocol version.
  public void send(long peer, Topic topic, byte[] body) {
    byte[] note = new byte[1 + body.length];
    note[0] = (byte) topic.ordinal();
    System.arraycopy(body, 0, note, 1, body.length);
    if (peer == self) {
      fromSelf.add(new Note(self, note));
      bell.run();
    } else {
      inspector.tell(peer, note);
    }
  }

  /** Hands the oldest note to its handler, and returns whether there was one. */
  public boolean deliverOne() {
    Note note = fromSelf.isEmpty() ? inspector.takeNote() : fromSelf.poll();
    if (note == null) {
      return false;
    }
    byte[] bytes = note.bytes();
    boolean isKnown = bytes.length > 0 && bytes[0] >= 0 && bytes[0] < Topic.values().length;
    Handler handler = isKnown ? handlers.get(Topic.values()[bytes[0]]) : null;
    if (handler != null) {
      handler.onNote(note.sender(), Arrays.copyOfRange(bytes, 1, bytes.length));
    }
    return true;
  }
}

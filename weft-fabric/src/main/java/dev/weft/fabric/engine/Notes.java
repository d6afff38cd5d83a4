package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Messages about the job and not of it. They need no credit and no receive, pass queued sends, and
 * are left out of every count, so that asking a rank how it is changes nothing that is asked about.
 */
final class Notes {
  /** The most that may wait for one peer, or for the reader. Later notes are dropped. */
  private static final int MOST_WAITING_BYTES = 4 * Note.MAX_BYTES;

  private final Outbox outbox;
  private final ArrayDeque<Note> arrived = new ArrayDeque<>();
  private long arrivedBytes;

  /** Called when a note has arrived. Without one, notes are dropped. */
  @Nullable Runnable bell;

  /** A note of which a part has gone or come. */
  static final class Draft {
    private final byte[] bytes;
    private final Span span;
    private int done;

    private Draft(byte[] bytes) {
      this.bytes = bytes;
      span = Span.of(bytes);
    }
  }

  Notes(Outbox outbox) {
    this.outbox = outbox;
  }

  void send(Peer peer, byte[] bytes) {
    long waiting = 0;
    for (Draft draft : peer.notes) {
      waiting += Frames.cost(draft.bytes.length);
    }
    if (waiting < MOST_WAITING_BYTES) {
      peer.notes.addLast(new Draft(bytes));
      flush(peer);
      outbox.remember(peer);
    }
  }

  /** Sends as many frames as fit, and counts them. */
  int flush(Peer peer) {
    int sent = 0;
    for (Draft draft; peer.controls.isEmpty() && (draft = peer.notes.peekFirst()) != null; sent++) {
      Link link = peer.openLink();
      int length = link == null ? 0 : Math.min(draft.bytes.length - draft.done, link.chunkBytes());
      Offer outcome =
          outbox.offer(
              peer, Frames.NOTE, draft.bytes.length, draft.done, draft.span, draft.done, length);
      if (outcome == Offer.FULL) {
        break;
      }
      draft.done += length;
      if (outcome == Offer.CLOSED || draft.done == draft.bytes.length) {
        peer.notes.removeFirst();
      }
    }
    return sent;
  }

  /** Returns false if no correct peer could have sent the frame. */
  boolean onFrame(Peer peer, long length, long offset, Span part) {
    if (length < 0 || length > Note.MAX_BYTES) {
      return false;
    }
    Draft draft = peer.arrivingNote == null ? new Draft(new byte[(int) length]) : peer.arrivingNote;
    if (length != draft.bytes.length || offset != draft.done || part.length() > length - offset) {
      return false;
    }
    part.copyTo(0, draft.span, offset, part.length());
    draft.done += (int) part.length();
    peer.arrivingNote = draft.done < length ? draft : null;
    if (draft.done == length && bell != null && arrivedBytes < MOST_WAITING_BYTES) {
      arrived.addLast(new Note(peer.id, draft.bytes));
      arrivedBytes += Frames.cost(length);
      bell.run();
    }
    return true;
  }

  @Nullable Note take() {
    Note note = arrived.pollFirst();
    if (note != null) {
      arrivedBytes -= Frames.cost(note.bytes().length);
    }
    return note;
  }
}

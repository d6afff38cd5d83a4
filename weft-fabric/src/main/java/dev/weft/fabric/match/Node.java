package dev.weft.fabric.match;

import org.jspecify.annotations.Nullable;

/**
 * An entry's place in a queue. The entry owns its node, so queueing allocates nothing.
 *
 * @param <T> the entry
 */
public final class Node<T> {
  /** As a source: any. */
  public static final long ANY_SOURCE = -1;

  final T owner;

  // The key of the queue. The tag has zeros in the bits that are ignored.
  long source;
  long tag;
  long ignore;

  /** Tells which of two entries in different queues came first. */
  long sequence;

  // The queue is a circle.
  Node<T> previous = this;
  Node<T> next = this;

  /** In the first node of a queue: the first node of the next queue in the same bucket. */
  @Nullable Node<T> nextQueue;

  public Node(T owner) {
    this.owner = owner;
  }

  /** The ignore mask with which it was last queued. */
  public long ignore() {
    return ignore;
  }

  void setKey(long source, long tag, long ignore) {
    this.source = source;
    this.tag = tag & ~ignore;
    this.ignore = ignore;
  }

  boolean hasKey(long source, long tag, long ignore) {
    return this.tag == tag && this.source == source && this.ignore == ignore;
  }
}

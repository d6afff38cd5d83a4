package dev.weft.fabric.match;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A hash table from (source, tag, ignore mask) to a first-in, first-out queue of nodes. */
final class QueueTable<T> {
  private @Nullable Node<T>[] buckets = newBuckets(64);
  private int queues;

  boolean isEmpty() {
    return queues == 0;
  }

  /** The oldest node under a key, whose tag must have zeros in the ignored bits. */
  @Nullable Node<T> first(long source, long tag, long ignore) {
    Node<T> first = buckets[bucket(source, tag, ignore)];
    while (first != null && !first.hasKey(source, tag, ignore)) {
      first = first.nextQueue;
    }
    return first;
  }

  void append(Node<T> node) {
    Node<T> first = first(node.source, node.tag, node.ignore);
    if (first != null) {
      node.next = first;
      node.previous = first.previous;
      first.previous.next = node;
      first.previous = node;
      return;
    }
    if (++queues > buckets.length) {
      grow();
    }
    addQueue(node);
  }

  void remove(Node<T> node) {
    int bucket = bucket(node.source, node.tag, node.ignore);
    Node<T> before = null;
    Node<T> first = buckets[bucket];
    while (first != null && first != node) {
      before = first;
      first = first.nextQueue;
    }
    boolean alone = node.next == node;
    if (first != null) {
      Node<T> successor = node.nextQueue;
      if (alone) {
        queues--;
      } else {
        node.next.nextQueue = successor;
        successor = node.next;
      }
      if (before == null) {
        buckets[bucket] = successor;
      } else {
        before.nextQueue = successor;
      }
      node.nextQueue = null;
    }
    if (!alone) {
      node.previous.next = node.next;
      node.next.previous = node.previous;
      node.previous = node;
      node.next = node;
    }
  }

  /** Every node, in no order. */
  List<Node<T>> nodes() {
    List<Node<T>> nodes = new ArrayList<>();
    for (Node<T> bucket : buckets) {
      for (Node<T> first = bucket; first != null; first = first.nextQueue) {
        Node<T> node = first;
        do {
          nodes.add(node);
          node = node.next;
        } while (node != first);
      }
    }
    return nodes;
  }

  private void addQueue(Node<T> first) {
    int bucket = bucket(first.source, first.tag, first.ignore);
    first.nextQueue = buckets[bucket];
    buckets[bucket] = first;
  }

  private void grow() {
    @Nullable Node<T>[] old = buckets;
    buckets = newBuckets(old.length * 2);
    for (Node<T> bucket : old) {
      Node<T> first = bucket;
      while (first != null) {
        Node<T> following = first.nextQueue;
        addQueue(first);
        first = following;
      }
    }
  }

  private int bucket(long source, long tag, long ignore) {
    long mixed = (tag + (source + ignore * 31) * 0xC2B2AE3D27D4EB4FL) * 0x9E3779B97F4A7C15L;
    return (int) (mixed >>> (Long.numberOfLeadingZeros(buckets.length) + 1));
  }

  @SuppressWarnings("unchecked")
  private static <T> @Nullable Node<T>[] newBuckets(int count) {
    return (@Nullable Node<T>[]) new Node<?>[count];
  }
}

package dev.weft.fabric.match;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The receives that wait for a message. An arriving message costs one look-up for each shape of
 * receive in use, where a shape is an ignore mask and whether the source is named. MPI has four.
 *
 * @param <T> the receive
 */
public final class PostedReceives<T> {
  private final QueueTable<T> table = new QueueTable<>();

  /**
   * The oldest receives, in order, which are not hashed: messages mostly come in the order of their
   * receives. It has more than one only while the table is empty.
   */
  private final ArrayDeque<Node<T>> line = new ArrayDeque<>();

  private long nextSequence;

  // The shapes of the receives in the table, and how many have each.
  private long[] shapeIgnore = new long[4];
  private boolean[] shapeAnySource = new boolean[4];
  private int[] shapeCount = new int[4];
  private int shapes;

  public boolean isEmpty() {
    return line.isEmpty() && table.isEmpty();
  }

  /** Adds a receive for tags that equal this one in every bit that is not in the ignore mask. */
  public void post(Node<T> node, long source, long tag, long ignore) {
    node.setKey(source, tag, ignore);
    if (table.isEmpty()) {
      line.addLast(node);
    } else {
      hash(node);
    }
  }

  private void hash(Node<T> node) {
    node.sequence = nextSequence++;
    table.append(node);
    int shape = shapeOf(node);
    shapeCount[shape]++;
  }

  /** Removes and returns the oldest receive that takes such a message. */
  public @Nullable T take(long source, long tag) {
    Node<T> eldest = line.peekFirst();
    if (eldest != null
        && eldest.tag == (tag & ~eldest.ignore)
        && (eldest.source == source || eldest.source == Node.ANY_SOURCE)) {
      line.removeFirst();
      return eldest.owner;
    }
    return takeOutOfTurn(source, tag);
  }

  private void hashAllButEldest() {
    if (line.size() > 1) {
      Node<T> eldest = line.removeFirst();
      while (!line.isEmpty()) {
        hash(line.removeFirst());
      }
      line.addLast(eldest);
    }
  }

  private @Nullable T takeOutOfTurn(long source, long tag) {
    hashAllButEldest();
    Node<T> best = null;
    for (int shape = 0; shape < shapes; shape++) {
      long ignore = shapeIgnore[shape];
      Node<T> first =
          table.first(shapeAnySource[shape] ? Node.ANY_SOURCE : source, tag & ~ignore, ignore);
      if (first != null && (best == null || first.sequence < best.sequence)) {
        best = first;
      }
    }
    if (best == null) {
      return null;
    }
    remove(best);
    return best.owner;
  }

  /** Removes a receive that is here. */
  public void remove(Node<T> node) {
    if (node == line.peekFirst()) {
      line.removeFirst();
      return;
    }
    hashAllButEldest();
    table.remove(node);
    int shape = shapeOf(node);
    if (--shapeCount[shape] == 0) {
      shapes--;
      shapeIgnore[shape] = shapeIgnore[shapes];
      shapeAnySource[shape] = shapeAnySource[shapes];
      shapeCount[shape] = shapeCount[shapes];
    }
  }

  /** Every receive, in no order. */
  public List<T> all() {
    List<T> all = new ArrayList<>();
    line.forEach(node -> all.add(node.owner));
    for (Node<T> node : table.nodes()) {
      all.add(node.owner);
    }
    return all;
  }

  /** The index of a node's shape, which is added with a count of 0 if it is new. */
  private int shapeOf(Node<T> node) {
    boolean anySource = node.source == Node.ANY_SOURCE;
    for (int shape = 0; shape < shapes; shape++) {
      if (shapeIgnore[shape] == node.ignore && shapeAnySource[shape] == anySource) {
        return shape;
      }
    }
    if (shapes == shapeCount.length) {
      shapeIgnore = Arrays.copyOf(shapeIgnore, shapes * 2);
      shapeAnySource = Arrays.copyOf(shapeAnySource, shapes * 2);
      shapeCount = Arrays.copyOf(shapeCount, shapes * 2);
    }
    shapeIgnore[shapes] = node.ignore;
    shapeAnySource[shapes] = anySource;
    shapeCount[shapes] = 0;
    return shapes++;
  }
}

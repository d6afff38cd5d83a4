package dev.weft.fabric.match;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The messages that wait for a receive. They are indexed once for each shape of receive that has
 * looked for one, so a search is one look-up. A new shape costs one pass over the messages.
 *
 * @param <T> the message
 */
public final class UnexpectedMessages<T> {
  /** Past this many shapes, the newest index makes way for the next. */
  private static final int MAX_INDEXES = 8;

  private static final long ALL_BITS = -1;

  /**
   * A message's envelope, and its node in each index.
   *
   * @param <T> the message
   */
  public static final class Entry<T> {
    private final T owner;
    private final List<Node<Entry<T>>> nodes = new ArrayList<>(2);
    private long source;
    private long tag;

    public Entry(T owner) {
      this.owner = owner;
    }

    private Node<Entry<T>> node(int index) {
      while (nodes.size() <= index) {
        nodes.add(new Node<>(this));
      }
      return nodes.get(index);
    }
  }

  private final QueueTable<Entry<T>> table = new QueueTable<>();

  // Index 0 matches everything, so its one queue is the order of arrival.
  private final long[] indexIgnore = new long[MAX_INDEXES];
  private final boolean[] indexAnySource = new boolean[MAX_INDEXES];
  private int indexes = 1;
  private int size;

  public UnexpectedMessages() {
    indexIgnore[0] = ALL_BITS;
    indexAnySource[0] = true;
  }

  public int size() {
    return size;
  }

  public void add(Entry<T> entry, long source, long tag) {
    entry.source = source;
    entry.tag = tag;
    for (int index = 0; index < indexes; index++) {
      link(entry, index);
    }
    size++;
  }

  /** The oldest message that such a receive would take. It stays here. */
  public @Nullable T find(long source, long tag, long ignore) {
    Node<Entry<T>> first = first(source, tag, ignore);
    return first == null ? null : first.owner.owner;
  }

  /** The oldest message with exactly this source and tag that passes a test. It stays here. */
  public @Nullable T find(long source, long tag, Predicate<T> test) {
    Node<Entry<T>> first = first(source, tag, 0);
    for (Node<Entry<T>> node = first; node != null; node = node.next == first ? null : node.next) {
      if (test.test(node.owner.owner)) {
        return node.owner.owner;
      }
    }
    return null;
  }

  /** The first so many messages, in the order of their arrival. */
  public List<T> oldest(int most) {
    List<T> oldest = new ArrayList<>();
    Node<Entry<T>> first = first(Node.ANY_SOURCE, 0, ALL_BITS);
    for (Node<Entry<T>> node = first;
        node != null && oldest.size() < most;
        node = node.next == first ? null : node.next) {
      oldest.add(node.owner.owner);
    }
    return oldest;
  }

  /** Removes a message that is here. */
  public void remove(Entry<T> entry) {
    for (int index = 0; index < indexes; index++) {
      table.remove(entry.node(index));
    }
    size--;
  }

  private @Nullable Node<Entry<T>> first(long source, long tag, long ignore) {
    if (size == 0) {
      return null;
    }
    ensureIndex(source == Node.ANY_SOURCE, ignore);
    return table.first(source, tag & ~ignore, ignore);
  }

  private void ensureIndex(boolean anySource, long ignore) {
    for (int index = 0; index < indexes; index++) {
      if (indexIgnore[index] == ignore && indexAnySource[index] == anySource) {
        return;
      }
    }
    boolean replacing = indexes == MAX_INDEXES;
    int index = replacing ? MAX_INDEXES - 1 : indexes++;
    indexIgnore[index] = ignore;
    indexAnySource[index] = anySource;
    Node<Entry<T>> oldest = table.first(Node.ANY_SOURCE, 0, ALL_BITS);
    for (Node<Entry<T>> node = oldest;
        node != null;
        node = node.next == oldest ? null : node.next) {
      if (replacing) {
        table.remove(node.owner.node(index));
      }
      link(node.owner, index);
    }
  }

  private void link(Entry<T> entry, int index) {
    Node<Entry<T>> node = entry.node(index);
    node.setKey(
        indexAnySource[index] ? Node.ANY_SOURCE : entry.source, entry.tag, indexIgnore[index]);
    table.append(node);
  }
}

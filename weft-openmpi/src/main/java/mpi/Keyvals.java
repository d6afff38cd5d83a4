package mpi;

import dev.weft.mpi.core.Attributes;
import dev.weft.mpi.error.Face;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one kind of handle's attributes. One that has been freed still reaches its values.
 */
@Face
final class Keyvals {
  // The lower numbers are MPI's own, and each kind takes every third of the others.
  private static final int STEP = 3;
  static final Keyvals OF_COMMUNICATORS = new Keyvals(12, "communicators");
  static final Keyvals OF_DATATYPES = new Keyvals(13, "datatypes");
  static final Keyvals OF_WINDOWS = new Keyvals(14, "windows");

  private final int first;
  private final String kind;
  private final Set<Integer> live = new HashSet<>();
  private int next;

  private Keyvals(int first, String kind) {
    this.first = first;
    this.next = first;
    this.kind = kind;
  }

  synchronized int create() {
    Lifecycle.running();
    int key = next;
    next = Math.addExact(key, STEP);
    live.add(key);
    return key;
  }

  synchronized void free(int key) {
    Lifecycle.running();
    if (!live.remove(checked(key, Handler.ofWorld()))) {
      throw Handler.ofWorld()
          .raise(MPI.ERR_KEYVAL, "was given key " + key + ", which has been freed already");
    }
  }

  /** Attaches a value, which duplicates share. Null takes the value away. */
  void set(Attributes attributes, int key, @Nullable Object value, Handler handler) {
    if (value == null) {
      attributes.remove(checked(key, handler));
    } else {
      attributes.set(checked(key, handler), value, UnaryOperator.identity());
    }
  }

  @Nullable Object get(Attributes attributes, int key, Handler handler) {
    return attributes.get(checked(key, handler));
  }

  private synchronized int checked(int key, Handler handler) {
    if (key < first || key >= next || (key - first) % STEP != 0) {
      throw handler.raise(
          MPI.ERR_KEYVAL, "was given key " + key + ", which createKeyval has not made for " + kind);
    }
    return key;
  }
}

package dev.weft.mpi.core;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Values that the application has attached to a handle. Any thread may use them. */
public final class Attributes {
  private record Entry(Object value, @Nullable UnaryOperator<Object> onDup) {}

  private final Map<Object, Entry> entries = new ConcurrentHashMap<>();

  public @Nullable Object get(Object key) {
    Entry entry = entries.get(key);
    return entry == null ? null : entry.value;
  }

  /**
   * Attaches a value.
   *
   * @param onDup makes a duplicate's value out of it, or is null if a duplicate has none
   */
  public void set(Object key, Object value, @Nullable UnaryOperator<Object> onDup) {
    entries.put(key, new Entry(value, onDup));
  }

  public void remove(Object key) {
    entries.remove(key);
  }

  public void copyTo(Attributes duplicate) {
    entries.forEach(
        (key, entry) -> {
          Object value = entry.onDup == null ? null : entry.onDup.apply(entry.value);
          if (value != null) {
            duplicate.set(key, value, entry.onDup);
          }
        });
  }
}

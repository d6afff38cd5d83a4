package mpi;

import dev.weft.mpi.error.Face;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hints, as keys and values in the order in which they were first set. */
@Face
@SuppressWarnings("AvoidCommonTypeNames") // The name is Open MPI's.
public final class Info implements Freeable, Cloneable {
  /** Null if this info is. Guarded by this. */
  private @Nullable Map<String, String> entries;

  private boolean isEnvironment;

  /** Makes an info with no keys. */
  public Info() throws MPIException {
    this(Map.of());
  }

  Info(@Nullable Map<String, String> entries) {
    this.entries = entries == null ? null : new LinkedHashMap<>(entries);
  }

  /** Filled when it is first read, as it is made before Init. */
  static Info ofEnvironment() {
    Info info = new Info(null);
    info.isEnvironment = true;
    return info;
  }

  /** A copy of an argument's hints. An info that is null has none. */
  static Map<String, String> hints(@Nullable Info info) {
    return info == null || info.isNull() ? Map.of() : info.copy();
  }

  /** A copy of a handle's hints, with an argument's added. */
  static Map<String, String> merged(Map<String, String> hints, @Nullable Info info) {
    Map<String, String> all = new LinkedHashMap<>(hints);
    all.putAll(hints(info));
    return all;
  }

  /** Gives a key a value. */
  public synchronized void set(String key, String value) throws MPIException {
    if (value == null || value.length() > MPI.MAX_INFO_VAL) {
      throw Handler.ofWorld()
          .raise(
              MPI.ERR_INFO_VALUE,
              "needs a value of at most "
                  + MPI.MAX_INFO_VAL
                  + " characters, but was given "
                  + lengthOf(value));
    }
    entries().put(checked(key), value);
  }

  /** Null if there is no such key. */
  public synchronized @Nullable String get(String key) throws MPIException {
    return entries().get(checked(key));
  }

  /** Removes a key and its value. */
  public synchronized void delete(String key) throws MPIException {
    if (entries().remove(checked(key)) == null) {
      throw Handler.ofWorld().raise(MPI.ERR_INFO_NOKEY, "finds no key '" + key + "'");
    }
  }

  /** The number of keys. */
  public synchronized int size() throws MPIException {
    return entries().size();
  }

  /** The key with this index. */
  public synchronized String getKey(int i) throws MPIException {
    if (i < 0 || i >= size()) {
      throw Handler.ofWorld()
          .raise(
              i < 0 ? MPI.ERR_ARG : MPI.ERR_INFO_KEY,
              "was given index " + i + ", but the info's size is " + size());
    }
    return List.copyOf(entries().keySet()).get(i);
  }

  @Override
  public Info clone() {
    return dup();
  }

  /** A copy. */
  public Info dup() throws MPIException {
    return new Info(copy());
  }

  @Override
  public synchronized void free() throws MPIException {
    entries();
    if (isEnvironment) {
      throw Handler.ofWorld().raise(MPI.ERR_INFO, "cannot free MPI.INFO_ENV");
    }
    entries = null;
  }

  /** Whether this is the null handle, as it is once it has been freed. */
  public synchronized boolean isNull() {
    return entries == null && !isEnvironment;
  }

  private synchronized Map<String, String> copy() {
    return new LinkedHashMap<>(entries());
  }

  private Map<String, String> entries() {
    if (entries == null) {
      if (!isEnvironment) {
        throw Handler.ofWorld().raise(MPI.ERR_INFO, "was given an info that is null");
      }
      entries = Environment.info();
    }
    return entries;
  }

  private static String checked(@Nullable String key) {
    if (key == null || key.isEmpty() || key.length() > MPI.MAX_INFO_KEY) {
      throw Handler.ofWorld()
          .raise(
              MPI.ERR_INFO_KEY,
              "needs a key of 1 to "
                  + MPI.MAX_INFO_KEY
                  + " characters, but was given "
                  + lengthOf(key));
    }
    return key;
  }

  private static String lengthOf(@Nullable String text) {
    return text == null ? "null" : "one of " + text.length();
  }
}

package mpi;

import org.jspecify.annotations.Nullable;

/** A count that may be too large for an {@code int}. */
@SuppressWarnings("ComparableType") // Programs call compareTo(Object).
public final class Count implements Comparable<Object> {
  private long count;

  /** Holds this number. */
  public Count(long count) {
    this.count = count;
  }

  /** The number. */
  public long getCount() {
    return count;
  }

  /** Replaces the number. */
  public void setCount(long count) {
    this.count = count;
  }

  @Override
  public boolean equals(@Nullable Object obj) {
    return obj instanceof Count other && count == other.count;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(count);
  }

  @Override
  public int compareTo(Object obj) {
    return Long.compare(count, ((Count) obj).count);
  }
}

package dev.weft.mpi;

import dev.weft.mpi.core.Attributes;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A key under which a library keeps a value of its own on a communicator. Each key differs from all
 * others, and each rank has its own values.
 *
 * @param <T> the value
 */
public final class Attribute<T> {
  private final @Nullable UnaryOperator<T> onDup;

  private Attribute(@Nullable UnaryOperator<T> onDup) {
    this.onDup = onDup;
  }

  /** A key whose value a {@code dup} does not get. */
  public static <T> Attribute<T> create() {
    return new Attribute<>(null);
  }

  /** A key whose value in a {@code dup} is what this function makes of the original's. */
  public static <T> Attribute<T> create(UnaryOperator<T> onDup) {
    return new Attribute<>(Arguments.required(onDup, "a function"));
  }

  Optional<T> get(Attributes attributes) {
    return Optional.ofNullable(attributes.get(this)).map(this::cast);
  }

  void set(Attributes attributes, T value) {
    UnaryOperator<T> copier = onDup;
    attributes.set(this, value, copier == null ? null : old -> copier.apply(cast(old)));
  }

  @SuppressWarnings("unchecked") // Only set() stores under this key.
  private T cast(Object value) {
    return (T) value;
  }
}

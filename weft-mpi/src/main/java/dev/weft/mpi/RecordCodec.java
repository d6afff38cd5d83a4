package dev.weft.mpi;

import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import dev.weft.mpi.type.TypeMaps;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a record into its primitives side by side, and back. */
final class RecordCodec {
  /** A component, with its own codec if it is a record. */
  private record Component(
      java.lang.reflect.Method accessor, Element element, @Nullable RecordCodec nested) {
    TypeMap map() {
      return nested == null ? TypeMap.of(element) : nested.map();
    }
  }

  private final Constructor<?> constructor;
  private final List<Component> components;

  private RecordCodec(Constructor<?> constructor, List<Component> components) {
    this.constructor = constructor;
    this.components = components;
  }

  static RecordCodec of(Class<?> type) {
    return of(type, List.of());
  }

  private static RecordCodec of(Class<?> type, List<Class<?>> outer) {
    if (outer.contains(type) || type.getRecordComponents().length == 0) {
      throw refusal(type, outer.contains(type) ? "it contains itself" : "it has no components");
    }
    List<Class<?>> path = Stream.concat(outer.stream(), Stream.of(type)).toList();
    List<Component> components = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      Class<?> kind = component.getType();
      Datatype primitive = Datatype.ofPrimitive(kind);
      if (primitive != null) {
        components.add(new Component(component.getAccessor(), primitive.map.element(), null));
      } else if (kind.isRecord()) {
        components.add(new Component(component.getAccessor(), Element.MIXED, of(kind, path)));
      } else {
        throw refusal(
            type,
            "its component "
                + component.getName()
                + " is "
                + kind.getTypeName()
                + ", which is neither a primitive nor a record");
      }
    }
    try {
      Constructor<?> constructor =
          type.getDeclaredConstructor(
              components.stream().map(it -> it.accessor.getReturnType()).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      components.forEach(component -> component.accessor.setAccessible(true));
      return new RecordCodec(constructor, components);
    } catch (NoSuchMethodException | InaccessibleObjectException closed) {
      throw refusal(type, "its package is not open to dev.weft.mpi");
    }
  }

  TypeMap map() {
    return TypeMaps.aligned(components.stream().map(Component::map).toList());
  }

  void write(Object record, ByteBuffer out) {
    for (Component component : components) {
      Object value;
      try {
        value = component.accessor.invoke(record);
      } catch (ReflectiveOperationException failure) {
        throw unwrapped(failure);
      }
      switch (value) {
        case null ->
            throw refusal(
                record.getClass(), "its component " + component.accessor.getName() + " is null");
        case Boolean flag -> out.put((byte) (flag ? 1 : 0));
        case Byte number -> out.put(number);
        case Character character -> out.putChar(character);
        case Short number -> out.putShort(number);
        case Integer number -> out.putInt(number);
        case Long number -> out.putLong(number);
        case Float number -> out.putFloat(number);
        case Double number -> out.putDouble(number);
        default -> Objects.requireNonNull(component.nested).write(value, out);
      }
    }
  }

  Object read(ByteBuffer in) {
    Object[] values = new Object[components.size()];
    for (int i = 0; i < values.length; i++) {
      Component component = components.get(i);
      values[i] =
          switch (component.element) {
            case BOOLEAN -> in.get() != 0;
            case BYTE, UNSIGNED_BYTE -> in.get();
            case CHAR -> in.getChar();
            case SHORT -> in.getShort();
            case INT -> in.getInt();
            case LONG -> in.getLong();
            case FLOAT -> in.getFloat();
            case DOUBLE -> in.getDouble();
            case MIXED, OBJECT -> Objects.requireNonNull(component.nested).read(in);
          };
    }
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException failure) {
      throw unwrapped(failure);
    }
  }

  /** What the record's own code has thrown. */
  private static RuntimeException unwrapped(ReflectiveOperationException failure) {
    if (failure.getCause() instanceof Error error) {
      throw error;
    }
    return failure.getCause() instanceof RuntimeException thrown
        ? thrown
        : new IllegalStateException(failure);
  }

  private static MpiException refusal(Class<?> type, String why) {
    return Arguments.refusal(
        ErrorClass.TYPE, "cannot use the record " + type.getSimpleName() + ", because " + why);
  }
}

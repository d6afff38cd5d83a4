package dev.weft.mpi.report;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Records as bytes: a version byte, and then the components in order. Numbers have a fixed width
 * and network byte order, an enum is one byte, and text and lists have their length before them.
 */
public final class Wire {
  /** Changes with any record that is sent. */
  private static final int VERSION = 1;

  private Wire() {}

  public static byte[] encode(Record value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeByte(VERSION);
      write(value, out);
    } catch (IOException | ReflectiveOperationException impossible) {
      throw new IllegalStateException(impossible);
    }
    return bytes.toByteArray();
  }

  /**
   * Undoes {@link #encode}.
   *
   * @throws IllegalArgumentException if the bytes are not such a record, of this version
   */
  public static <T extends Record> T decode(byte[] bytes, Class<T> type) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    try {
      int version = in.get();
      if (version != VERSION) {
        throw new IllegalArgumentException(
            "its format has version " + version + ", and not " + VERSION);
      }
      T value = type.cast(read(type, in));
      if (in.hasRemaining()) {
        throw new IllegalArgumentException("it is too long");
      }
      return value;
    } catch (BufferUnderflowException
        | IndexOutOfBoundsException
        | ReflectiveOperationException garbled) {
      throw new IllegalArgumentException("it is garbled", garbled);
    }
  }

  @SuppressWarnings("EnumOrdinal") // The version covers it.
  private static void write(Object value, DataOutputStream out)
      throws IOException, ReflectiveOperationException {
    if (value instanceof Boolean truth) {
      out.writeBoolean(truth);
    } else if (value instanceof Integer number) {
      out.writeInt(number);
    } else if (value instanceof Long number) {
      out.writeLong(number);
    } else if (value instanceof Enum<?> constant) {
      out.writeByte(constant.ordinal());
    } else if (value instanceof String text) {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    } else if (value instanceof List<?> list) {
      out.writeInt(list.size());
      for (Object element : list) {
        write(element, out);
      }
    } else {
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        write(component.getAccessor().invoke(value), out);
      }
    }
  }

  private static Object read(Type type, ByteBuffer in) throws ReflectiveOperationException {
    if (type instanceof ParameterizedType listType) {
      List<Object> list = new ArrayList<>();
      for (int left = length(in); left > 0; left--) {
        list.add(read(listType.getActualTypeArguments()[0], in));
      }
      return List.copyOf(list);
    }
    Class<?> plain = (Class<?>) type;
    if (plain == boolean.class) {
      return in.get() != 0;
    } else if (plain == int.class) {
      return in.getInt();
    } else if (plain == long.class || plain == Long.class) {
      return in.getLong();
    } else if (plain.isEnum()) {
      return plain.getEnumConstants()[in.get()];
    } else if (plain == String.class) {
      byte[] bytes = new byte[length(in)];
      in.get(bytes);
      return new String(bytes, StandardCharsets.UTF_8);
    }
    RecordComponent[] components = plain.getRecordComponents();
    Object[] values = new Object[components.length];
    Class<?>[] types = new Class<?>[components.length];
    for (int i = 0; i < components.length; i++) {
      values[i] = read(components[i].getGenericType(), in);
      types[i] = components[i].getType();
    }
    return plain.getConstructor(types).newInstance(values);
  }

  /** Nothing takes less than a byte, so a length past the end is refused before it costs memory. */
  private static int length(ByteBuffer in) {
    return Objects.checkIndex(in.getInt(), in.remaining() + 1);
  }
}

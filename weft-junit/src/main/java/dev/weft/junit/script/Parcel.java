package dev.weft.junit.script;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A value, of which each class loader or process can make a copy out of its own classes. */
public final class Parcel implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[] bytes;

  private Parcel(byte[] bytes) {
    this.bytes = bytes;
  }

  /** A path is not serializable by itself. */
  private record PathName(String text) implements Serializable {}

  public static Parcel of(@Nullable Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value instanceof Path path ? new PathName(path.toString()) : value);
    }
    return new Parcel(bytes.toByteArray());
  }

  /** Only for a file that no other user can have written. */
  public static Parcel read(Path file) throws IOException {
    return new Parcel(Files.readAllBytes(file));
  }

  public void write(Path file) throws IOException {
    Files.write(file, bytes);
  }

  public @Nullable Object open(ClassLoader loader) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
            Class<?> primitive = Class.forPrimitiveName(type.getName());
            return primitive != null
                ? primitive
                : Class.forName(type.getName(), /* initialize= */ false, loader);
          }
        }) {
      Object value = in.readObject();
      return value instanceof PathName(String text) ? Path.of(text) : value;
    }
  }
}

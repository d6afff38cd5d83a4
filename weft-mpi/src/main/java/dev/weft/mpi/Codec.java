package dev.weft.mpi;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns objects into bytes and back, in place of Java serialization. Sender and receiver need
 * codecs that agree. Each call has a stream of its own, which holds exactly one object and need not
 * be closed. Threads that share a codec call it at the same time.
 */
public interface Codec {
  /**
   * Writes an object.
   *
   * @param value what the program sends, which may be null
   * @param out where it goes
   * @throws IOException if it cannot be written. Like any other exception, this becomes the cause
   *     of an {@link MpiException} at the sender, and the receivers are told.
   */
  void encode(@Nullable Object value, OutputStream out) throws IOException;

  /**
   * Reads what {@link #encode} wrote.
   *
   * @param in ends where the object does
   * @return the copy
   * @throws IOException if it cannot be read. Like any other exception, this becomes the cause of
   *     an {@link MpiException} at the receiver.
   */
  @Nullable Object decode(InputStream in) throws IOException;
}

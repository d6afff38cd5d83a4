package dev.weft.mpi.pool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.mpi.Codec;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.object.JavaSerialization;
import dev.weft.mpi.object.Packer;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries an exception. Its printed stack goes first, and stands in for it if it cannot be copied.
 *
 * <pre>
 *  length 4 | printed stack in UTF-8 | the exception, or nothing
 * </pre>
 */
final class ThrownCodec implements Codec {
  private final Codec serialization;

  private ThrownCodec(Codec serialization) {
    this.serialization = serialization;
  }

  static Packer packer(LocalRank local) {
    return new Packer(local, new ThrownCodec(new JavaSerialization(local)));
  }

  @Override
  public void encode(@Nullable Object value, OutputStream out) throws IOException {
    StringWriter printed = new StringWriter();
    ((Throwable) Objects.requireNonNull(value)).printStackTrace(new PrintWriter(printed));
    byte[] text = printed.toString().strip().getBytes(UTF_8);
    new DataOutputStream(out).writeInt(text.length);
    out.write(text);
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    try {
      serialization.encode(value, whole);
    } catch (IOException | RuntimeException | StackOverflowError onlyTheText) {
      return;
    }
    whole.writeTo(out);
  }

  @Override
  public Object decode(InputStream in) throws IOException {
    String printed = new String(in.readNBytes(new DataInputStream(in).readInt()), UTF_8);
    try {
      return (Throwable) Objects.requireNonNull(serialization.decode(in));
    } catch (IOException | RuntimeException | StackOverflowError onlyTheText) {
      return new MpiException(ErrorClass.OBJECT, "an exception that cannot be copied: " + printed);
    }
  }
}

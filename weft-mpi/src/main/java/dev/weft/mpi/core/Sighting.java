package dev.weft.mpi.core;

import dev.weft.mpi.error.CallSite;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of some rank whose line is known.
 *
 * @param length the bytes that the rank gave or had room for
 */
record Sighting(Sighting.Id id, long signature, long length, Origin origin) {
  /** Calls are counted apart in each of these. */
  enum Series {
    BLOCKING,
    REQUEST,
    /** Only the last send of each envelope is known, so its number is 0. */
    SEND
  }

  /**
   * Which call it is, in terms that hold at every rank.
   *
   * @param key the {@link Context#key}, or for a send a mix of its destination and fabric tag
   */
  record Id(Series series, long key, int number) {
    static Id ofSend(long destination, long fabricTag) {
      return new Id(Series.SEND, destination * 0x9E3779B97F4A7C15L + fabricTag, 0);
    }

    void writeTo(DataOutput out) throws IOException {
      out.writeUTF(series.name());
      out.writeLong(key);
      out.writeInt(number);
    }

    static Id readFrom(DataInput in) throws IOException {
      return new Id(Series.valueOf(in.readUTF()), in.readLong(), in.readInt());
    }
  }

  /**
   * The call itself, or else the last one before it that had the same signature, which may be of
   * the same line.
   *
   * @param sightings oldest first
   * @param signature null if it is not known
   */
  static @Nullable Sighting best(List<Sighting> sightings, Id id, @Nullable Long signature) {
    Sighting alike = null;
    for (Sighting one : sightings) {
      if (one.id.equals(id)) {
        return one;
      }
      boolean isEarlier =
          one.id.series == id.series && one.id.key == id.key && one.id.number - id.number < 0;
      if (isEarlier && signature != null && Signature.agree(one.signature, signature)) {
        alike = one;
      }
    }
    return alike;
  }

  void writeTo(DataOutput out) throws IOException {
    id.writeTo(out);
    out.writeLong(signature);
    out.writeLong(length);
    out.writeUTF(origin.site().method());
    out.writeUTF(origin.site().place());
  }

  static Sighting readFrom(DataInput in) throws IOException {
    return new Sighting(
        Id.readFrom(in),
        in.readLong(),
        in.readLong(),
        Origin.of(new CallSite(in.readUTF(), in.readUTF())));
  }
}

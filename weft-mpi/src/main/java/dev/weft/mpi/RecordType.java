package dev.weft.mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The datatype of a record, which {@link Datatype#of(Class)} gives. In memory its components lie as
 * those of a C struct do. Records themselves are objects, so they are copied to and from data.
 *
 * {@snippet :
 * record Particle(int id, double x, double y) {}
 * RecordType<Particle> type = Datatype.of(Particle.class);
 * List<Data> all = world.allGatherv(type.toData(mine));
 * List<Particle> everyones = type.toList(Data.join(all));
 * }
 *
 * <p>A record in a named module must be in a package that is open to {@code dev.weft.mpi}.
 *
 * @param <R> the record
 */
public final class RecordType<R extends Record> extends Datatype {
  private static final ClassValue<RecordType<?>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected RecordType<?> computeValue(Class<?> type) {
          return new RecordType<>(type.asSubclass(Record.class), RecordCodec.of(type));
        }
      };

  /** How many records are converted at a time, which bounds the working memory. */
  private static final int BATCH = 1024;

  private final Class<R> recordClass;
  private final RecordCodec codec;

  private RecordType(Class<R> recordClass, RecordCodec codec) {
    super(codec.map());
    this.recordClass = recordClass;
    this.codec = codec;
  }

  @SuppressWarnings("unchecked") // Each class is the key to its own type.
  static <R extends Record> RecordType<R> forClass(Class<R> recordClass) {
    if (!recordClass.isRecord()) {
      throw Arguments.refusal(
          ErrorClass.TYPE, "needs a record class, but was given " + recordClass.getName());
    }
    return (RecordType<R>) BY_CLASS.get(recordClass);
  }

  /** New data on the heap that holds these records. */
  public Data toData(List<? extends R> records) {
    Data data = Data.allocate(this, Arguments.required(records, "records").size());
    write(records, data);
    return data;
  }

  /** Puts records at the start of data of this type. */
  public void write(List<? extends R> records, Data data) {
    List<? extends R> all = Arguments.listOf(records, ErrorClass.ARGUMENT, "a record");
    Data room = checked(data).first(all.size());
    for (int first = 0; first < all.size(); first += BATCH) {
      List<? extends R> batch = all.subList(first, Math.min(all.size(), first + BATCH));
      ByteBuffer packed = packed(batch.size());
      batch.forEach(record -> codec.write(record, packed));
      room.slice(first, batch.size()).unpackFrom(Data.of(packed.flip()));
    }
  }

  /** The records that data of this type holds. */
  public List<R> toList(Data data) {
    List<R> records = new ArrayList<>();
    for (long first = 0; first < checked(data).count(); first += BATCH) {
      int count = (int) Math.min(BATCH, data.count() - first);
      ByteBuffer packed = packed(count);
      data.slice(first, count).packInto(Data.of(packed));
      for (int i = 0; i < count; i++) {
        records.add(recordClass.cast(codec.read(packed)));
      }
    }
    return Collections.unmodifiableList(records);
  }

  /** The record's name. */
  @Override
  public String toString() {
    return recordClass.getSimpleName();
  }

  private ByteBuffer packed(int count) {
    return ByteBuffer.allocate(Math.toIntExact(count * byteSize())).order(ByteOrder.nativeOrder());
  }

  private Data checked(Data data) {
    if (!Arguments.required(data, ErrorClass.BUFFER, "data").type().equals(this)) {
      throw Arguments.refusal(
          ErrorClass.TYPE, "needs data of the type " + this + ", but was given " + data);
    }
    return data;
  }
}

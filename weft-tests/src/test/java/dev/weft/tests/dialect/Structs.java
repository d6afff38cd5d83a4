package dev.weft.tests.dialect;

import static dev.weft.tests.ranks.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Scenario;
import java.nio.ByteBuffer;
import java.util.List;
import mpi.Count;
import mpi.Datatype;
import mpi.DoubleComplex;
import mpi.DoubleInt;
import mpi.FloatComplex;
import mpi.FloatInt;
import mpi.Int2;
import mpi.Intracomm;
import mpi.LongInt;
import mpi.MPI;
import mpi.Request;
import mpi.ShortInt;
import mpi.Status;
import mpi.Struct;

/** Structs, pairs and complex numbers, and how a status counts them. For two ranks. */
record Structs(Intracomm world) {
  /** One of each kind of field, and then an array of each. */
  private static final class Everything extends Struct {
    final int[] one = {
      addByte(), addDouble(), addInt(), addChar(), addShort(), addLong(), addFloat()
    };
    final int[] two = {
      addByte(2), addDouble(2), addInt(2), addChar(2), addShort(2), addLong(2), addFloat(2)
    };
    final int pair = setOffset(100).addStruct(MPI.int2);
    final int pairs = addStruct(MPI.int2, 2);
    final int complex = addData(MPI.FLOAT_COMPLEX);
    final int complexes = addData(MPI.FLOAT_COMPLEX, 2);

    @Override
    protected Struct.Data newData() {
      return new Struct.Data() {};
    }
  }

  @Scenario
  void everyKindOfFieldArrives() {
    Everything type = new Everything();
    int[] one = type.one;
    int[] two = type.two;
    assertThat(one).containsExactly(0, 1, 9, 13, 15, 17, 25);
    assertThat(List.of(type.getType().getSize(), type.getExtent())).containsExactly(135, 152);
    ByteBuffer sent = MPI.newByteBuffer(2 * type.getExtent());
    Struct.Data first = type.getData(sent);
    first.putByte(one[0], (byte) 1);
    first.putDouble(one[1], 2);
    first.putInt(one[2], 3);
    first.putChar(one[3], '4');
    first.putShort(one[4], (short) 5);
    first.putLong(one[5], 6);
    first.putFloat(one[6], 7);
    Struct.Data second = type.getData(sent, 1);
    second.putByte(two[0], 1, (byte) 8);
    second.putDouble(two[1], 1, 9);
    second.putInt(two[2], 1, 10);
    second.putChar(two[3], 1, 'b');
    second.putShort(two[4], 1, (short) 12);
    second.putLong(two[5], 1, 13);
    second.putFloat(two[6], 1, 14);
    second.<Int2, Int2.Data>getData(MPI.int2, type.pair).putIndex(15);
    second.<Int2, Int2.Data>getData(MPI.int2, type.pairs, 1).putValue(16);
    second.getBuffer(MPI.FLOAT_COMPLEX, type.complex).putFloat(17);
    second.getBuffer(MPI.FLOAT_COMPLEX, type.complexes, 1).putFloat(18);

    byte[] received = new byte[sent.capacity()];
    world.sendRecv(
        sent, 2, type.getType(), Samples.peer(), 0, received, 2, type.getType(), Samples.peer(), 0);
    first = type.getData(received);
    second = type.getData(received, 1);
    assertThat(
            List.of(
                first.getByte(one[0]),
                first.getDouble(one[1]),
                first.getInt(one[2]),
                first.getChar(one[3]),
                first.getShort(one[4]),
                first.getLong(one[5]),
                first.getFloat(one[6])))
        .hasToString("[1, 2.0, 3, 4, 5, 6, 7.0]");
    assertThat(
            List.of(
                second.getByte(two[0], 1),
                second.getDouble(two[1], 1),
                second.getInt(two[2], 1),
                second.getChar(two[3], 1),
                second.getShort(two[4], 1),
                second.getLong(two[5], 1),
                second.getFloat(two[6], 1)))
        .hasToString("[8, 9.0, 10, b, 12, 13, 14.0]");
    ByteBuffer raw = second.getBuffer();
    assertThat(
            List.of(
                raw.getDouble(two[1] + 8),
                raw.getInt(104),
                raw.getInt(116),
                raw.getFloat(124),
                raw.getFloat(140)))
        .hasToString("[9.0, 15, 16, 17.0, 18.0]");
    assertRefused(
        MPI.ERR_TYPE, "addInt cannot add a field to a struct that is in use", () -> type.addInt());
  }

  @Scenario
  void pairsFindTheirExtremes() {
    int rank = world.getRank();
    Int2.Data ints = MPI.int2.getData(new byte[8]);
    ints.putValue(5);
    ints.putIndex(9 - rank);
    world.allReduce(ints.getBuffer(), 1, MPI.INT2, MPI.MAXLOC);
    ShortInt.Data shorts = MPI.shortInt.getData(new byte[8]);
    shorts.putValue((short) -rank);
    shorts.putIndex(rank);
    world.allReduce(shorts.getBuffer(), 1, MPI.SHORT_INT, MPI.MINLOC);
    LongInt.Data longs = MPI.longInt.getData(new byte[16]);
    longs.putValue((long) rank << 40);
    longs.putIndex(rank);
    world.allReduce(longs.getBuffer(), 1, MPI.LONG_INT, MPI.MAXLOC);
    FloatInt.Data floats = MPI.floatInt.getData(new byte[8]);
    floats.putValue(rank + 0.5f);
    floats.putIndex(rank);
    world.allReduce(floats.getBuffer(), 1, MPI.FLOAT_INT, MPI.MINLOC);
    byte[] two = new byte[32];
    DoubleInt.Data doubles = MPI.doubleInt.getData(two, 1);
    doubles.putValue(rank + 0.5);
    doubles.putIndex(rank);
    world.allReduce(two, 2, MPI.DOUBLE_INT, MPI.MAXLOC);
    assertThat(
            List.of(
                ints.getValue(),
                ints.getIndex(),
                shorts.getValue(),
                shorts.getIndex(),
                longs.getValue() >> 40,
                longs.getIndex(),
                floats.getValue(),
                floats.getIndex(),
                doubles.getValue(),
                doubles.getIndex()))
        .hasToString("[5, 8, -1, 1, 1, 1, 0.5, 0, 1.5, 1]");
    assertThat(
            List.of(
                MPI.INT2.getExtent(),
                MPI.DOUBLE_INT.getSize(),
                MPI.DOUBLE_INT.getExtent(),
                MPI.DOUBLE_COMPLEX.getSize()))
        .containsExactly(8, 12, 16, 2);
    assertRefused(
        MPI.ERR_OP,
        "allReduce cannot apply MIN_LOCATION to ints: it takes pairs of a number and then an int",
        () -> world.allReduce(new int[2], 2, MPI.INT, MPI.MINLOC));
  }

  @Scenario
  void complexNumbersMultiply() {
    int rank = world.getRank();
    ByteBuffer bytes = MPI.newByteBuffer(32);
    DoubleComplex.get(bytes, 1).putReal(1 + 2 * rank);
    DoubleComplex.get(bytes.asDoubleBuffer(), 1).putImag(2 + 2 * rank);
    double[] doubles = new double[4];
    world.allReduce(bytes, doubles, 2, MPI.DOUBLE_COMPLEX, MPI.PROD);
    DoubleComplex product = DoubleComplex.get(doubles, 1);
    assertThat(
            List.of(
                product.getReal(),
                DoubleComplex.get(product.getBuffer()).getImag(),
                DoubleComplex.get(doubles).getReal(),
                DoubleComplex.get(MPI.slice(bytes, 16)).getReal()))
        .containsExactly(-5.0, 10.0, 0.0, 1.0 + 2 * rank);

    bytes = MPI.newByteBuffer(16);
    FloatComplex.get(bytes, 1).putReal(1 + 2 * rank);
    FloatComplex.get(bytes.asFloatBuffer(), 1).putImag(2 + 2 * rank);
    float[] floats = new float[4];
    world.allReduce(bytes, floats, 2, MPI.FLOAT_COMPLEX, MPI.SUM);
    FloatComplex sum = FloatComplex.get(floats, 1);
    assertThat(
            List.of(
                sum.getReal(),
                FloatComplex.get(sum.getBuffer()).getImag(),
                FloatComplex.get(floats).getReal(),
                FloatComplex.get(MPI.slice(bytes, 8)).getReal()))
        .containsExactly(4f, 6f, 0f, 1f + 2 * rank);
  }

  @Scenario
  void aStatusCountsElementsAndPrimitives() {
    Datatype three = Datatype.createContiguous(3, MPI.INT);
    three.commit();
    Status status =
        world.sendRecv(
            new int[4], 4, MPI.INT, Samples.peer(), 0, new int[6], 2, three, Samples.peer(), 0);
    assertThat(List.of(status.getCount(three), status.getElements(three)))
        .containsExactly(MPI.UNDEFINED, 4);
    status.setElements(MPI.DOUBLE_INT, 3);
    assertThat(status.getCount(MPI.BYTE)).isEqualTo(20);
    Count huge = new Count(1);
    huge.setCount(3L << 32);
    status.setElementsX(three, huge);
    status.setCancelled(true);
    assertThat(
            List.of(
                status.isCancelled(),
                status.getElements(three),
                status.getElementsX(MPI.LONG).getCount()))
        .containsExactly(true, MPI.UNDEFINED, 3L << 31);
    assertThat(List.of(huge.equals(status.getElementsX(three)), huge.compareTo(new Count(1))))
        .containsExactly(true, 1);
  }

  @Scenario
  void aFreedTypeServesWhatAlreadyUsesIt() {
    Datatype odd = Datatype.createIndexed(new int[] {1, 1}, new int[] {1, 3}, MPI.INT);
    int[] received = new int[4];
    Request receive = world.iRecv(received, 1, odd, Samples.peer(), 0);
    odd.free();
    world.barrier();
    world.send(new int[] {7, 8}, 2, MPI.INT, Samples.peer(), 0);
    receive.waitFor();
    assertThat(received).containsExactly(0, 7, 0, 8);
    assertThat(odd.isNull()).isTrue();
    assertRefused(
        MPI.ERR_TYPE,
        "commit needs a datatype, but was given one that has been freed",
        () -> odd.commit());
    assertRefused(
        MPI.ERR_TYPE, "free cannot free MPI_INT, which is predefined", () -> MPI.INT.free());
  }

  @Scenario
  void badTypesAndPacking() {
    Datatype backwards = Datatype.createVector(2, 1, -2, MPI.INT);
    assertRefused(
        MPI.ERR_BUFFER,
        "send reaches from index -2 to 0, but the array holds 4 ints",
        () -> world.send(new int[4], 1, backwards, 0, 0));
    assertRefused(
        MPI.ERR_COUNT,
        "createContiguous needs a count of at least 0, but was given -1",
        () -> Datatype.createContiguous(-1, MPI.INT));
    Datatype large = Datatype.createContiguous(1 << 30, MPI.LONG);
    assertRefused(
        MPI.ERR_COUNT,
        "createContiguous would make a type of more than 72,057,594,037,927,936 bytes",
        () -> Datatype.createContiguous(1 << 30, large));
    assertRefused(
        MPI.ERR_TRUNCATE,
        "pack must copy 8 bytes, but has room for 7 bytes",
        () -> world.pack(new int[2], 2, MPI.INT, new byte[9], 2));
    assertRefused(
        MPI.ERR_TRUNCATE,
        "unpack needs 8 bytes from position 2, but the array holds 9",
        () -> world.unpack(new byte[9], 2, new int[2], 2, MPI.INT));
    assertRefused(
        MPI.ERR_ARG,
        "allGatherv needs 2 counts, but was given 1",
        () -> world.allGatherv(new int[2], new int[1], new int[2], MPI.INT));
  }
}

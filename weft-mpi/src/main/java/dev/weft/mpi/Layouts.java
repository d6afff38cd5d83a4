package dev.weft.mpi;

import dev.weft.mpi.type.TypeMap;
import dev.weft.mpi.type.TypeMaps;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.UnionLayout;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Reads a datatype off a memory layout. */
final class Layouts {
  private Layouts() {}

  static TypeMap toMap(MemoryLayout layout) {
    return switch (layout) {
      case ValueLayout value -> primitive(value);
      case SequenceLayout sequence ->
          TypeMaps.contiguous(sequence.elementCount(), toMap(sequence.elementLayout()));
      case StructLayout struct -> struct(struct);
      case PaddingLayout padding ->
          TypeMaps.resized(TypeMaps.aligned(List.of()), 0, padding.byteSize());
      case UnionLayout union ->
          throw refusal(union, "which of a union's members holds data is not known");
    };
  }

  private static TypeMap primitive(ValueLayout value) {
    Datatype type = Datatype.ofPrimitive(value.carrier());
    if (type == null) {
      throw refusal(value, "an address means nothing to another process");
    }
    if (value.byteSize() > 1 && !value.order().equals(ByteOrder.nativeOrder())) {
      throw refusal(value, "it is not in the machine's byte order");
    }
    return type.map;
  }

  private static TypeMap struct(StructLayout struct) {
    List<MemoryLayout> members = struct.memberLayouts();
    long[] counts = new long[members.size()];
    long[] offsets = new long[members.size()];
    Arrays.fill(counts, 1);
    for (int i = 1; i < offsets.length; i++) {
      offsets[i] = offsets[i - 1] + members.get(i - 1).byteSize();
    }
    TypeMap[] types = members.stream().map(Layouts::toMap).toArray(TypeMap[]::new);
    return TypeMaps.padded(TypeMaps.struct(counts, offsets, types), struct.byteSize());
  }

  private static MpiException refusal(MemoryLayout layout, String why) {
    return Arguments.refusal(
        ErrorClass.TYPE, "cannot use the layout " + layout + ", because " + why);
  }
}

package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Parcel;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.object.Packer;
import dev.weft.mpi.object.ParcelCollectives;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The collectives of {@code MPI.OBJECT}. A block travels as one serialized {@code Object[]}. As in
 * MPJ Express, the block that a rank gives itself is not copied.
 */
@Face
final class MpjObjects {
  private final Context context;
  private final Packer packer;

  MpjObjects(Context context) {
    this.context = context;
    packer = new Packer(context.local());
  }

  Parcel pack(MpjRegion region) {
    @Nullable Object[] objects = region.objects();
    return packer.pack(objects).counting(objects.length);
  }

  /** Returns how many objects there were. */
  int unpack(Parcel parcel, MpjRegion region) {
    if (!(packer.unpack(parcel) instanceof Object[] objects)) {
      throw MpjJob.raise(
          ErrorClass.TYPE, "got an object from " + parcel.sender() + " that is not MPI.OBJECT's");
    }
    region.fill(objects, parcel.sender());
    return objects.length;
  }

  void bcast(MpjRegion region, int root) {
    if (context.isRoot(root)) {
      ParcelCollectives.bcast(context, pack(region), root);
    } else {
      unpack(ParcelCollectives.bcast(context, null, root), region);
    }
  }

  /** Only the root has blocks. */
  void gather(MpjRegion own, List<MpjRegion> blocks, int root) {
    Parcel parcel = context.isRoot(root) ? packer.pack(null) : pack(own);
    deliver(ParcelCollectives.gather(context, parcel, root), own, blocks);
  }

  void allGather(MpjRegion own, List<MpjRegion> blocks) {
    deliver(ParcelCollectives.allGather(context, pack(own)), own, blocks);
  }

  /** Only the root has blocks. */
  void scatter(List<MpjRegion> blocks, MpjRegion own, int root) {
    Parcel parcel = ParcelCollectives.scatter(context, packForOthers(blocks), root);
    if (context.isRoot(root)) {
      own.fill(blocks.get(root).objects(), "this rank itself");
    } else {
      unpack(parcel, own);
    }
  }

  void allToAll(List<MpjRegion> sent, List<MpjRegion> received) {
    deliver(
        ParcelCollectives.allToAll(context, packForOthers(sent)),
        sent.get(context.rank()),
        received);
  }

  /** The result at the root, and null elsewhere. */
  @Nullable MpjRegion reduce(MpjRegion own, User_function function, int root) {
    List<Parcel> all = ParcelCollectives.gather(context, pack(own), root);
    return all.isEmpty() ? null : fold(all, own, function);
  }

  /** The result over the first ranks. */
  MpjRegion reduceFirst(int ranks, MpjRegion own, User_function function) {
    return fold(ParcelCollectives.allGather(context, pack(own)).subList(0, ranks), own, function);
  }

  /** The function gets copies, which it may change. */
  private MpjRegion fold(List<Parcel> parcels, MpjRegion like, User_function function) {
    MpjRegion left = like.blank();
    unpack(parcels.getFirst(), left);
    for (Parcel parcel : parcels.subList(1, parcels.size())) {
      MpjRegion right = like.blank();
      unpack(parcel, right);
      function.Call(
          Objects.requireNonNull(left.array()),
          0,
          Objects.requireNonNull(right.array()),
          0,
          like.count(),
          like.type());
      left = right;
    }
    return left;
  }

  private List<Parcel> packForOthers(List<MpjRegion> blocks) {
    return IntStream.range(0, blocks.size())
        .mapToObj(i -> i == context.rank() ? packer.pack(null) : pack(blocks.get(i)))
        .toList();
  }

  private void deliver(List<Parcel> parcels, MpjRegion own, List<MpjRegion> blocks) {
    if (!blocks.isEmpty()) {
      // First, because the others may overwrite it.
      blocks.get(context.rank()).fill(own.objects(), "this rank itself");
    }
    for (int i = 0; i < blocks.size(); i++) {
      if (i != context.rank()) {
        unpack(parcels.get(i), blocks.get(i));
      }
    }
  }
}

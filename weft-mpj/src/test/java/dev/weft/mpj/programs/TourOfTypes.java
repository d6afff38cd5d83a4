package dev.weft.mpj.programs;

import static dev.weft.mpj.programs.Tour.countFrom;
import static dev.weft.mpj.programs.Tour.ints;
import static dev.weft.mpj.programs.Tour.outcome;
import static dev.weft.mpj.programs.Tour.rank;
import static dev.weft.mpj.programs.Tour.show;

import java.util.List;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.Status;

/** Derived datatypes: their measures, and which elements they send and receive. */
final class TourOfTypes {
  private TourOfTypes() {}

  static void run() {
    for (Datatype base : List.of(MPI.INT, MPI.INT2, MPI.OBJECT)) {
      examine("Contiguous", Datatype.Contiguous(3, base), base);
      examine("Vector", Datatype.Vector(3, 2, 4, base), base);
      examine("Hvector", Datatype.Hvector(3, 2, 5, base), base);
    }
    for (Datatype base : List.of(MPI.INT, MPI.INT2)) {
      examine("Indexed", Datatype.Indexed(ints(1, 2), ints(5, 0), base), base);
      examine("Hindexed", Datatype.Hindexed(ints(1, 2), ints(7, 0), base), base);
    }
    Datatype[] parts = {MPI.INT, MPI.INT2, MPI.UB};
    measure("padded", Datatype.Struct(ints(2, 1, 1), ints(0, 5, 9), parts));
    int[] column = new int[3];
    Datatype strided = Datatype.Vector(3, 1, 4, MPI.INT);
    MPI.COMM_WORLD.Sendrecv(
        countFrom(0, 12), 1, 1, strided, rank(), 0, column, 0, 3, MPI.INT, rank(), 0);
    show("column", (Object) column);
    measure("backwards", Datatype.Vector(3, 1, -2, MPI.INT));
    measure("displaced", Datatype.Indexed(ints(1, 2), ints(5, 2), MPI.DOUBLE2));
    measure("markers", MPI.LB);
    Datatype[] mixed = {MPI.INT, MPI.DOUBLE};
    show("mixed", outcome(() -> Datatype.Struct(ints(1, 1), ints(0, 1), mixed)));
  }

  private static void measure(String name, Datatype type) {
    show(name, type.Size(), type.Extent(), type.Lb(), type.Ub());
  }

  private static void examine(String name, Datatype type, Datatype base) {
    type.Commit();
    measure(name, type);
    boolean ofObjects = base.equals(MPI.OBJECT);
    Object all = ofObjects ? IntStream.range(0, 50).boxed().toArray() : countFrom(0, 50);
    Object got = ofObjects ? new Object[25] : new int[25];
    Status status = MPI.COMM_WORLD.Sendrecv(all, 3, 1, type, rank(), 0, got, 2, 1, type, rank(), 0);
    show(name + " moves", got, status.Get_count(type), status.Get_elements(type));
    type.free();
  }
}

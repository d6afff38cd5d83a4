package dev.weft.mpj.programs;

import static dev.weft.mpj.programs.Tour.countFrom;
import static dev.weft.mpj.programs.Tour.ints;
import static dev.weft.mpj.programs.Tour.rank;
import static dev.weft.mpj.programs.Tour.show;

import mpi.CartParms;
import mpi.Cartcomm;
import mpi.Comm;
import mpi.GraphParms;
import mpi.Graphcomm;
import mpi.Group;
import mpi.Intracomm;
import mpi.MPI;
import mpi.ShiftParms;

/** Groups, new communicators and topologies. */
final class TourOfGroups {
  private static final Intracomm WORLD = MPI.COMM_WORLD;

  private TourOfGroups() {}

  static void run() {
    groups();
    communicators();
    grid();
    graph();
  }

  private static void groups() {
    Group all = WORLD.Group();
    Group some = all.Incl(ints(3, 1));
    Group rest = all.Excl(ints(3));
    list("Incl", some);
    list("Excl", rest);
    list("Union", Group.Union(some, rest));
    list("Intersection", Group.Intersection(rest, some));
    list("Difference", Group.Difference(rest, some));
    list("Range_incl", all.Range_incl(new int[][] {{0, 2, 2}}));
    list("Range_excl", all.Range_excl(new int[][] {{0, 2, 2}}));
    show(
        "groups compare",
        Group.Compare(all, WORLD.group) == MPI.IDENT,
        Group.Compare(all, all.Incl(ints(3, 2, 1, 0))) == MPI.SIMILAR,
        Group.Compare(all, some) == MPI.UNEQUAL);
    some.free();
  }

  private static void list(String name, Group group) {
    show(
        name,
        group.Size(),
        group.Rank(),
        Group.Translate_ranks(WORLD.Group(), countFrom(0, 4), group));
  }

  private static void communicators() {
    Comm plain = WORLD;
    Intracomm copy = (Intracomm) plain.clone();
    show("clone", sum(copy), Comm.Compare(WORLD, copy) == MPI.CONGRUENT, copy.Test_inter());
    show("itself", Intracomm.Compare(copy, copy), copy.Topo_test(), sum((Intracomm) copy.clone()));
    copy.Free();
    Intracomm half = WORLD.Split(rank() % 2, -rank());
    show("Split", half.Rank(), half.Size(), sum(half));
    Intracomm three = WORLD.Create(WORLD.Group().Incl(ints(0, 1, 3)));
    show("Create", three.Rank(), three.Size(), rank() == 2 ? 0 : sum(three));
  }

  private static int sum(Intracomm comm) {
    int[] sum = new int[1];
    comm.Allreduce(ints(rank()), 0, sum, 0, 1, MPI.INT, MPI.SUM);
    return sum[0];
  }

  private static void grid() {
    int[] dims = new int[2];
    Cartcomm.Dims_create(4, dims);
    Cartcomm grid = WORLD.Create_cart(dims, new boolean[] {true, false}, false);
    CartParms parms = grid.Get();
    show("grid", parms.dims, parms.periods, parms.coords, grid.Topo_test());
    show("places", grid.Coords(2), grid.Rank(ints(1, 1)), grid.Map(ints(3), new boolean[1]));
    for (int direction = 0; direction < 2; direction++) {
      ShiftParms shift = grid.Shift(direction, 1);
      show("Shift " + direction, shift.rank_source, shift.rank_dest);
    }
    Cartcomm row = grid.Sub(new boolean[] {false, true});
    show("Sub", row.Rank(), row.Get().dims, sum(row), ((Cartcomm) grid.clone()).Get().coords);
    show("left out", WORLD.Create_cart(ints(3), new boolean[1], false) == null);
  }

  private static void graph() {
    int[] index = {2, 3, 4, 6};
    int[] edges = {1, 3, 0, 3, 0, 2};
    Graphcomm graph = WORLD.Create_graph(index, edges, false);
    GraphParms parms = graph.Get();
    show("graph", parms.index, parms.edges, graph.Neighbours(rank()), graph.Topo_test());
    show("Map", graph.Map(ints(1, 2), ints(1, 0)), ((Graphcomm) graph.clone()).Neighbours(0));
  }
}

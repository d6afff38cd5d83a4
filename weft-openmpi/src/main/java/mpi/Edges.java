package mpi;

import dev.weft.mpi.error.Face;
import dev.weft.mpi.topology.DistributedGraph.Edge;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the edges of a distributed graph out of parallel arrays. Without weights, each has 1. */
@Face
record Edges(Handler handler) {
  List<Edge> into(int rank, int[] sources, int @Nullable [] weights) {
    int[] from = handler.required(sources, "sources");
    return of(from, repeated(rank, from.length), weights);
  }

  List<Edge> outOf(int rank, int[] destinations, int @Nullable [] weights) {
    int[] to = handler.required(destinations, "destinations");
    return of(repeated(rank, to.length), to, weights);
  }

  /** Each source has as many of the destinations as its degree says. */
  List<Edge> fanningOut(
      int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights) {
    handler.required(degrees, handler.required(sources, "sources").length, "degrees");
    int left = handler.required(destinations, "destinations").length;
    for (int i = 0; i < sources.length; left -= degrees[i++]) {
      if (degrees[i] < 0 || degrees[i] > left) {
        throw handler.raise(
            MPI.ERR_ARG,
            "was given a degree of "
                + degrees[i]
                + " at index "
                + i
                + ", where "
                + left
                + " destinations are left");
      }
    }
    int[] from =
        IntStream.range(0, sources.length)
            .flatMap(i -> IntStream.of(repeated(sources[i], degrees[i])))
            .toArray();
    return of(from, destinations, weights);
  }

  private List<Edge> of(int[] from, int[] to, int @Nullable [] weights) {
    int[] each =
        weights == null
            ? repeated(1, from.length)
            : handler.required(weights, from.length, "weights");
    return IntStream.range(0, from.length)
        .mapToObj(i -> new Edge(from[i], to[i], each[i]))
        .toList();
  }

  private static int[] repeated(int value, int count) {
    return IntStream.range(0, count).map(_ -> value).toArray();
  }
}

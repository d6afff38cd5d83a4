package dev.weft.mpi.topology;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.Derivation;
import dev.weft.mpi.core.Exchanges;
import dev.weft.mpi.core.Kind;
import dev.weft.mpi.core.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A directed graph of which each rank knows only its own edges. */
public final class DistributedGraph implements Topology {
  /** An edge that some rank has named. */
  public record Edge(int source, int destination, int weight) {}

  private final List<Edge> incoming;
  private final List<Edge> outgoing;
  private final boolean weighted;
  private final int[] sources;
  private final int[] destinations;

  private DistributedGraph(List<Edge> incoming, List<Edge> outgoing, boolean weighted) {
    this.incoming = List.copyOf(incoming);
    this.outgoing = List.copyOf(outgoing);
    this.weighted = weighted;
    sources = incoming.stream().mapToInt(Edge::source).toArray();
    destinations = outgoing.stream().mapToInt(Edge::destination).toArray();
  }

  /** Each rank names the edges that end at it and those that start at it. Collective. */
  public static Context ofOwnEdges(
      Context parent, List<Edge> incoming, List<Edge> outgoing, boolean weighted) {
    check(parent, incoming);
    check(parent, outgoing);
    return Derivation.copy(parent, Kind.GRAPH, new DistributedGraph(incoming, outgoing, weighted));
  }

  /** Each rank names any edges, and their two ends are told. Collective. */
  public static Context ofAnyEdges(Context parent, List<Edge> edges, boolean weighted) {
    check(parent, edges);
    IntStream.Builder[] news = new IntStream.Builder[parent.size()];
    Arrays.setAll(news, _ -> IntStream.builder());
    for (Edge edge : edges) {
      IntStream.of(edge.source, edge.destination)
          .distinct()
          .forEach(end -> news[end].add(edge.source).add(edge.destination).add(edge.weight));
    }
    List<Edge> own = new ArrayList<>();
    for (int[] words :
        Exchanges.allToAll(
            parent,
            Kind.GRAPH,
            Stream.of(news).map(it -> it.build().toArray()).toArray(int[][]::new))) {
      for (int i = 0; i < words.length; i += 3) {
        own.add(new Edge(words[i], words[i + 1], words[i + 2]));
      }
    }
    return ofOwnEdges(
        parent,
        own.stream().filter(edge -> edge.destination == parent.rank()).toList(),
        own.stream().filter(edge -> edge.source == parent.rank()).toList(),
        weighted);
  }

  public List<Edge> incoming() {
    return incoming;
  }

  public List<Edge> outgoing() {
    return outgoing;
  }

  public boolean isWeighted() {
    return weighted;
  }

  @Override
  public int[] sources() {
    return sources;
  }

  @Override
  public int[] destinations() {
    return destinations;
  }

  private static void check(Context parent, List<Edge> edges) {
    parent.checkInter(false);
    for (Edge edge : edges) {
      parent.checkRank(edge.source, "source");
      parent.checkRank(edge.destination, "destination");
      if (edge.weight < 0) {
        throw parent
            .local()
            .errors()
            .of(ErrorClass.ARGUMENT, "needs weights of at least 0, but was given " + edge.weight);
      }
    }
  }
}

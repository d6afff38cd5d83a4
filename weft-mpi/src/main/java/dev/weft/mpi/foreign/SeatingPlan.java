package dev.weft.mpi.foreign;

import dev.weft.mpi.boot.Entropy;
import dev.weft.mpi.boot.Placement;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What Weft's launcher would have told the ranks. Rank 0 works it out from their {@link Seat}s and
 * publishes it, so that the job reads N values and not N squared.
 *
 * @param job a random id
 * @param programs how many ranks run each program
 * @param crowded the ranks that outnumber the cores which they have between them
 */
record SeatingPlan(int job, List<Integer> programs, Placement hosts, BitSet crowded) {
  private static final String SEAT_KEY = "seat";
  private static final String PLAN_KEY = "plan";

  /** Collective, with two fences. */
  static SeatingPlan agree(Pmi pmi) throws IOException {
    pmi.put(SEAT_KEY, Seat.here(pmi.program()).encode());
    pmi.fence();
    if (pmi.rank() == 0) {
      List<Seat> seats = new ArrayList<>();
      for (int rank = 0; rank < pmi.size(); rank++) {
        seats.add(Seat.decode(getAfterFence(pmi, rank, SEAT_KEY)));
      }
      int job = ByteBuffer.wrap(Entropy.bytes(Integer.BYTES)).getInt() & Integer.MAX_VALUE;
      pmi.put(PLAN_KEY, of(job, seats).encode());
    }
    pmi.fence();
    return decode(getAfterFence(pmi, 0, PLAN_KEY));
  }

  /** Slurm's PMIx lets a fence succeed without a rank that has died. */
  private static byte[] getAfterFence(Pmi pmi, int rank, String key) throws IOException {
    try {
      return pmi.get(rank, key);
    } catch (IOException missing) {
      throw new IOException(
          "rank " + rank + " has ended, or is no program of Weft's (" + missing.getMessage() + ")",
          missing);
    }
  }

  static SeatingPlan of(int job, List<Seat> seats) {
    List<Integer> programs = new ArrayList<>();
    for (int rank = 0; rank < seats.size(); rank++) {
      boolean continues = rank > 0 && seats.get(rank).program() == seats.get(rank - 1).program();
      programs.add(continues ? programs.removeLast() + 1 : 1);
    }
    return new SeatingPlan(job, programs, hostsOf(seats), crowdedOf(seats));
  }

  /** Containers with one name and a network each are so many hosts. */
  private static Placement hostsOf(List<Seat> seats) {
    Map<List<String>, Integer> known = new HashMap<>();
    List<Integer> numbers = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Seat seat : seats) {
      if (known.putIfAbsent(List.of(seat.hostName(), seat.network()), names.size()) == null) {
        names.add(seat.hostName());
      }
      numbers.add(known.get(List.of(seat.hostName(), seat.network())));
    }
    return names.size() == 1 ? Placement.ONE_HOST : new Placement(numbers, names);
  }

  /** A rank that the launcher has bound to one core cannot tell by itself. */
  private static BitSet crowdedOf(List<Seat> seats) {
    Map<String, List<Integer>> byKernel =
        IntStream.range(0, seats.size())
            .boxed()
            .collect(Collectors.groupingBy(rank -> seats.get(rank).kernel()));
    BitSet crowded = new BitSet();
    for (List<Integer> ranks : byKernel.values()) {
      BigInteger cores =
          ranks.stream()
              .map(rank -> seats.get(rank).cores())
              .reduce(BigInteger.ZERO, BigInteger::or);
      if (ranks.size() > cores.bitCount()) {
        ranks.forEach(crowded::set);
      }
    }
    return crowded;
  }

  byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(job);
      write(programs, out);
      write(hosts.numbers(), out);
      out.writeInt(hosts.names().size());
      for (String name : hosts.names()) {
        out.writeUTF(name);
      }
      out.write(crowded.toByteArray());
    }
    return bytes.toByteArray();
  }

  static SeatingPlan decode(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    int job = in.readInt();
    List<Integer> programs = readNumbers(in);
    List<Integer> numbers = readNumbers(in);
    List<String> names = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      names.add(in.readUTF());
    }
    return new SeatingPlan(
        job, programs, new Placement(numbers, names), BitSet.valueOf(in.readAllBytes()));
  }

  private static void write(List<Integer> numbers, DataOutputStream out) throws IOException {
    out.writeInt(numbers.size());
    for (int number : numbers) {
      out.writeInt(number);
    }
  }

  private static List<Integer> readNumbers(DataInputStream in) throws IOException {
    List<Integer> numbers = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      numbers.add(in.readInt());
    }
    return numbers;
  }
}

package dev.weft.tests.objects;

import static dev.weft.mpi.Communicator.ANY_SOURCE;
import static dev.weft.mpi.Communicator.ANY_TAG;
import static dev.weft.mpi.Communicator.NO_RANK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mpi.Codec;
import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Intercommunicator;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.ObjectMessaging;
import dev.weft.mpi.ObjectRequest;
import dev.weft.mpi.Received;
import dev.weft.mpi.Request;
import dev.weft.tests.ranks.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** For three ranks or more. */
record ObjectScenarios(Communicator world) {
  private static final String STRANGER = Stranger.class.getName() + " is not Serializable";

  record Point(int rank, String name) implements Serializable {}

  record Link(Link next) implements Serializable {
    static Link chain(int length) {
      Link first = null;
      for (int i = 0; i < length; i++) {
        first = new Link(first);
      }
      return first;
    }
  }

  static final class Stranger {}

  static final class Asserting implements Serializable {
    private static final long serialVersionUID = 1;

    private void writeObject(ObjectOutputStream out) {
      throw new AssertionError("not today");
    }
  }

  static void fails(ErrorClass errorClass, ThrowingCallable call, String... words) {
    assertThatThrownBy(call)
        .hasMessageContainingAll(words)
        .isInstanceOfSatisfying(
            MpiException.class, it -> assertThat(it.errorClass()).isEqualTo(errorClass));
  }

  private ObjectMessaging objects() {
    return world.objects();
  }

  private int rank() {
    return world.rank();
  }

  private <T> List<T> each(IntFunction<T> ofRank) {
    return IntStream.range(0, world.size()).mapToObj(ofRank).toList();
  }

  /** From empty to past the eager limit. */
  private static Point point(int rank) {
    return new Point(rank, "x".repeat(rank * rank * 20_000));
  }

  @Scenario
  void objectsOfAnySizeGoRoundARing() {
    int next = (rank() + 1) % world.size();
    int previous = (rank() + world.size() - 1) % world.size();
    for (int size : new int[] {0, 1, 70, 5000, 300_000}) {
      int[] sent = IntStream.range(rank(), rank() + size).toArray();
      Request send = objects().isend(sent, next, size);
      Arrays.fill(sent, -1);
      Received<int[]> got = objects().recvWithStatus(ANY_SOURCE, size);
      send.await();
      assertThat(Arrays.equals(got.value(), IntStream.range(previous, previous + size).toArray()))
          .isTrue();
      assertThat(got.status().source()).isEqualTo(previous);
      assertThat(got.status().tag()).isEqualTo(size);
      assertThat(got.status().byteSize()).isGreaterThan(4L * size);
    }
  }

  @Scenario
  void receivesMatchInTheOrderOfTheirPosting() {
    if (rank() == 0) {
      ObjectRequest<Point> first = objects().irecv(ANY_SOURCE, ANY_TAG);
      int[] number = new int[1];
      Request second = world.irecv(Data.of(number), 1, 0);
      ObjectRequest<String> third = objects().irecv(1, 0);
      world.send(0, 1, 0);
      assertThat(objects().<String>recv(1, ANY_TAG)).isEqualTo("fourth");
      Request.awaitAll(third, second, first);
      assertThat(first.value()).isEqualTo(point(2)).isSameAs(first.value());
      assertThat(number).containsExactly(7);
      assertThat(third.value()).isNull();
    } else if (rank() == 1) {
      world.recvInt(0, 0);
      objects().send(point(2), 0, 0);
      world.send(7, 0, 0);
      objects().send(null, 0, 0);
      objects().send("fourth", 0, 0);
    }
  }

  @Scenario
  void aReceiveCanBeCancelledOrFromNoRank() {
    ObjectRequest<String> request = objects().irecv(ANY_SOURCE, 99);
    request.cancel();
    fails(ErrorClass.REQUEST, request::value, "cancelled");
    objects().send("lost", NO_RANK, 0);
    objects().isend("lost", NO_RANK, 0).await();
    assertThat(objects().<String>recv(NO_RANK, 0)).isNull();
    assertThat(objects().irecv(NO_RANK, 0).value()).isNull();
  }

  @Scenario
  void objectsAndPrimitivesAreNotTakenForEachOther() {
    if (rank() == 0) {
      world.send(Data.of(new int[3]), 1, 4);
      objects().send("text", 1, 5);
    } else if (rank() == 1) {
      fails(
          ErrorClass.TYPE,
          () -> objects().recv(0, 4),
          "recv at ObjectScenarios.java:",
          "expects an object, but got 3 ints from rank 0 with tag 4");
      fails(
          ErrorClass.TYPE,
          () -> world.recv(Data.of(new int[100]), 0, 5),
          "expects ints, but got an object of 12 bytes from rank 0");
    }
  }

  @Scenario
  void theCollectivesMoveUnevenObjects() {
    List<Point> points = each(ObjectScenarios::point);
    int root = world.size() - 1;
    boolean isRoot = rank() == root;
    assertThat(objects().bcast(isRoot ? points : null, root)).isEqualTo(points);
    assertThat(objects().gather(point(rank()), root)).isEqualTo(isRoot ? points : List.of());
    assertThat(objects().allGather(point(rank()))).isEqualTo(points);
    assertThat(objects().scatter(isRoot ? points : null, root)).isEqualTo(point(rank()));
    assertThat(objects().allToAll(each(to -> rank() + ">" + to)))
        .isEqualTo(each(from -> from + ">" + rank()));
    assertThat(objects().allGather(null)).hasSize(world.size()).containsOnlyNulls();
  }

  @Scenario
  void aReductionGoesInRankOrderOnCopies() {
    StringBuilder own = new StringBuilder().append(rank());
    String all = String.join("", each(String::valueOf));
    assertThat(String.valueOf(objects().reduce(own, StringBuilder::append, 1)))
        .isEqualTo(rank() == 1 ? all : "null");
    assertThat(objects().allReduce(own, StringBuilder::append)).hasToString(all);
    assertThat(own).hasToString("" + rank());
  }

  @Scenario
  void anObjectThatCannotBeSentFailsAtBothEnds() {
    Object bad = new ArrayList<>(List.of(new Stranger()));
    String words = "cannot send java.util.ArrayList: " + STRANGER;
    if (rank() == 0) {
      fails(ErrorClass.OBJECT, () -> objects().send(bad, 1, 0), "send at ObjectScenarios", words);
      fails(ErrorClass.OBJECT, () -> objects().isend(bad, 1, 0), words);
      objects().send("better", 1, 0);
    } else if (rank() == 1) {
      fails(ErrorClass.OBJECT, () -> objects().recv(0, 0), "because rank 0 " + words);
      fails(ErrorClass.OBJECT, objects().irecv(0, 0)::value, "because rank 0 " + words);
      assertThat(objects().<String>recv(0, 0)).isEqualTo("better");
    }
  }

  @Scenario
  void norDoesItLeaveAnybodyInACollective() {
    Object own = rank() == 1 ? new Stranger() : "fine";
    List<Object> forTwo = each(to -> to == 2 ? own : "fine");
    failsAt(true, () -> objects().bcast(own, 1));
    failsAt(rank() <= 1, () -> objects().gather(own, 0));
    failsAt(true, () -> objects().allGather(own));
    failsAt(rank() == 1 || rank() == 2, () -> objects().scatter(forTwo, 1));
    failsAt(rank() == 1 || rank() == 2, () -> objects().allToAll(forTwo));
    failsAt(rank() <= 1, () -> objects().reduce(own, (a, _) -> a, 0));
    failsAt(true, () -> objects().allReduce(own, (a, _) -> a));
    failsAt(true, () -> objects().allReduce(rank() == 0 ? new Stranger() : "", (a, _) -> a));
    assertThat(objects().allReduce(1, Integer::sum)).isEqualTo(world.size());
  }

  private static void failsAt(boolean here, Runnable call) {
    if (here) {
      fails(ErrorClass.OBJECT, call::run, STRANGER);
    } else {
      call.run();
    }
  }

  @Scenario
  void anErrorInTheCodecLeavesTheRanksInStep() {
    fails(
        ErrorClass.OBJECT,
        () -> objects().allGather(rank() == 1 ? new Asserting() : "fine"),
        "AssertionError: not today");
    assertThat(objects().allGather(rank())).isEqualTo(each(it -> it));
  }

  @Scenario
  void anOperatorThatThrowsFailsEveryRank() {
    assertThatThrownBy(() -> objects().allReduce(0, (a, b) -> a / b))
        .isInstanceOf(rank() == 0 ? ArithmeticException.class : MpiException.class)
        .hasMessageContaining("/ by zero");
  }

  @Scenario
  void anObjectTooDeepForTheStackFailsAtItsSender() {
    fails(
        ErrorClass.OBJECT,
        () -> objects().bcast(rank() == 0 ? Link.chain(100_000) : null, 0),
        "cannot send " + Link.class.getName() + ": it is nested too deeply");
  }

  @Scenario
  void badArgumentsAreRefusedBeforeAnythingIsSent() {
    fails(ErrorClass.RANK, () -> objects().send("", world.size(), 0), "destination");
    fails(ErrorClass.TAG, () -> objects().irecv(0, -7), "tag -7");
    fails(ErrorClass.ROOT, () -> objects().gather("", -1), "root -1");
    fails(ErrorClass.COUNT, () -> objects().allToAll(List.of("")), "but was given 1");
    fails(ErrorClass.OP, () -> objects().allReduce("", null), "needs an operator");
  }

  @Scenario
  void aCodecReplacesSerialization() {
    ObjectMessaging texts =
        world.objects(
            new Codec() {
              @Override
              public void encode(Object value, OutputStream out) throws IOException {
                out.write(((String) value).getBytes(UTF_8));
              }

              @Override
              public Object decode(InputStream in) throws IOException {
                return Integer.valueOf("0" + new String(in.readAllBytes(), UTF_8));
              }
            });
    assertThat(texts.<Object>allGather("1".repeat(rank())).subList(0, 3)).containsExactly(0, 1, 11);
    fails(ErrorClass.OBJECT, () -> texts.bcast(1, 0), "cannot send java.lang.Integer", "ClassCast");
    assertThatThrownBy(() -> texts.allGather("x"))
        .hasMessageContaining("cannot read the object from rank 0")
        .hasCauseInstanceOf(NumberFormatException.class);
  }

  @Scenario
  void twoGroupsSwapObjectsButHaveNoCollectivesOfThem() {
    boolean isLow = rank() == 0;
    try (Communicator half = world.split(isLow ? 0 : 1);
        Intercommunicator bridge = half.bridge(0, world, isLow ? 1 : 0, 0)) {
      if (rank() == 0) {
        bridge.objects().send(point(1), 1, 0);
      } else if (rank() == 2) {
        assertThat(bridge.objects().<Point>recv(0, 0)).isEqualTo(point(1));
      }
      fails(ErrorClass.COMMUNICATOR, () -> bridge.objects().allGather(""), "of one group");
    }
  }
}

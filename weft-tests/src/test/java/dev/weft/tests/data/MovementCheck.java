package dev.weft.tests.data;

import dev.weft.tests.ranks.Api;
import dev.weft.tests.ranks.Block;
import dev.weft.tests.ranks.Memory;
import dev.weft.tests.ranks.Type;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs the collectives that move blocks of one shape, and compares them with a serial model. */
record MovementCheck(Api api, Type type, int count, Memory source, Memory target) {
  void all(int root) {
    bcast(root);
    gather(root);
    scatter(root);
    allGather();
    allToAll();
  }

  private void bcast(int root) {
    Block block = api.rank() == root ? source(block(root)) : target(junk(1));
    api.bcast(block, root);
    block.assertHolds(block(root), "bcast");
  }

  private void gather(int root) {
    boolean isRoot = api.rank() == root;
    Block all = target(junk(api.size()));
    api.gather(source(own()), all, root);
    all.assertHolds(isRoot ? join(this::block) : junk(api.size()), "gather");

    Block inPlace = isRoot ? target(ownAmongJunk()) : source(own());
    api.gatherInPlace(inPlace, root);
    inPlace.assertHolds(isRoot ? join(this::block) : own(), "gather in place");
  }

  private void scatter(int root) {
    boolean isRoot = api.rank() == root;
    Block block = target(junk(1));
    api.scatter(source(isRoot ? join(this::block) : junk(api.size())), block, root);
    block.assertHolds(own(), "scatter");

    Block inPlace = target(isRoot ? join(this::block) : junk(1));
    api.scatterInPlace(inPlace, root);
    inPlace.assertHolds(isRoot ? join(this::block) : own(), "scatter in place");
  }

  private void allGather() {
    Block all = target(junk(api.size()));
    api.allGather(source(own()), all);
    all.assertHolds(join(this::block), "allGather");

    Block inPlace = target(ownAmongJunk());
    api.allGather(null, inPlace);
    inPlace.assertHolds(join(this::block), "allGather in place");
  }

  private void allToAll() {
    byte[] sent = join(to -> block(api.rank() * api.size() + to));
    byte[] expected = join(from -> block(from * api.size() + api.rank()));
    Block received = target(junk(api.size()));
    api.allToAll(source(sent), received);
    received.assertHolds(expected, "allToAll");

    Block inPlace = target(sent);
    api.allToAll(inPlace, inPlace);
    inPlace.assertHolds(expected, "allToAll in place");
  }

  private byte[] block(int number) {
    return type.random(number + 1, count);
  }

  private byte[] own() {
    return block(api.rank());
  }

  private byte[] junk(int blocks) {
    return type.random(-1, blocks * count);
  }

  private byte[] ownAmongJunk() {
    return join(rank -> rank == api.rank() ? own() : junk(1));
  }

  private byte[] join(IntFunction<byte[]> blockOfRank) {
    ByteBuffer all = ByteBuffer.allocate(api.size() * count * type.bytes);
    IntStream.range(0, api.size()).mapToObj(blockOfRank).forEach(all::put);
    return all.array();
  }

  private Block source(byte[] values) {
    return source.holding(api, type, values);
  }

  private Block target(byte[] values) {
    return target.holding(api, type, values);
  }
}

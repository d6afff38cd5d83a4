package dev.weft.ofi;

import static dev.weft.fabric.linux.Struct.bytesAt;
import static dev.weft.fabric.linux.Struct.longAt;
import static dev.weft.ofi.Abi.FID_MR__KEY;
import static dev.weft.ofi.Abi.FI_DOMAIN_ATTR__MR_KEY_SIZE;
import static dev.weft.ofi.Abi.FI_GET_RAW_MR;
import static dev.weft.ofi.Abi.FI_MAP_RAW_MR;
import static dev.weft.ofi.Abi.FI_MR_MAP_RAW__BASE_ADDR;
import static dev.weft.ofi.Abi.FI_MR_MAP_RAW__KEY;
import static dev.weft.ofi.Abi.FI_MR_MAP_RAW__KEY_SIZE;
import static dev.weft.ofi.Abi.FI_MR_MAP_RAW__RAW_KEY;
import static dev.weft.ofi.Abi.FI_MR_PROV_KEY;
import static dev.weft.ofi.Abi.FI_MR_RAW;
import static dev.weft.ofi.Abi.FI_MR_RAW_ATTR__BASE_ADDR;
import static dev.weft.ofi.Abi.FI_MR_RAW_ATTR__KEY_SIZE;
import static dev.weft.ofi.Abi.FI_MR_RAW_ATTR__RAW_KEY;
import static dev.weft.ofi.Abi.FI_MR_VIRT_ADDR;
import static dev.weft.ofi.Abi.FI_UNMAP_KEY;

import dev.weft.fabric.linux.Struct;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The keys by which peers name registered memory. On the wire a key is the address by which a peer
 * names the first byte, in 8 bytes, and then the provider's own. That is a number, or else raw
 * bytes, which the peer must map to a number for as long as it uses them.
 */
final class Keys {
  private static final int MAX_RAW_BYTES = 2048;

  private final Libfabric libfabric;
  private final boolean areRaw;
  private final boolean areProviders;
  private final boolean usesAddresses;
  private final long mask;

  /**
   * Where the provider leaves keys to its user, they are all that guards memory from a stranger.
   */
  private final Random random = new SecureRandom();

  /** The numbers of raw keys, by the context of the work that uses each. */
  private final Map<Long, Long> mapped = new HashMap<>();

  private final Struct arguments = new Struct();
  private final Struct word = new Struct();
  private final Struct size = new Struct();
  private final long domain;

  Keys(Libfabric libfabric, FiInfo info, long domain) {
    this.libfabric = libfabric;
    this.domain = domain;
    areRaw = info.needs(FI_MR_RAW);
    areProviders = info.needs(FI_MR_PROV_KEY);
    usesAddresses = info.needs(FI_MR_VIRT_ADDR);
    long bytes = longAt(info.domain() + FI_DOMAIN_ATTR__MR_KEY_SIZE);
    mask = Long.MAX_VALUE >>> (Long.SIZE - Byte.SIZE * Math.clamp(bytes, 1, Long.BYTES));
  }

  /** A key to ask for. A provider that makes its own ignores it. */
  long propose() {
    return areProviders ? 0 : random.nextLong() & mask;
  }

  byte[] of(long region, long address) throws IOException {
    if (!areRaw) {
      return ByteBuffer.allocate(2 * Long.BYTES)
          .putLong(usesAddresses ? address : 0)
          .putLong(longAt(region + FID_MR__KEY))
          .array();
    }
    try (Arena arena = Arena.ofConfined()) {
      long room = arena.allocate(MAX_RAW_BYTES, 8).address();
      arguments
          .clear()
          .setLong(FI_MR_RAW_ATTR__BASE_ADDR, word.clear().address())
          .setLong(FI_MR_RAW_ATTR__RAW_KEY, room)
          .setLong(FI_MR_RAW_ATTR__KEY_SIZE, size.setLong(0, MAX_RAW_BYTES).address());
      libfabric.check(
          "fi_mr_raw_attr", libfabric.control(region, FI_GET_RAW_MR, arguments.address()));
      byte[] raw = bytesAt(room, size.getLong(0));
      return ByteBuffer.allocate(Long.BYTES + raw.length).putLong(word.getLong(0)).put(raw).array();
    }
  }

  static long origin(byte[] key) {
    return ByteBuffer.wrap(key).getLong();
  }

  /** The number for a peer's key, which is good until the context is {@link #release}d. */
  long number(byte[] key, long context) throws IOException {
    if (areRaw ? key.length < Long.BYTES : key.length != 2 * Long.BYTES) {
      throw new IOException("the key is malformed");
    }
    if (!areRaw) {
      return ByteBuffer.wrap(key).getLong(Long.BYTES);
    }
    try (Arena arena = Arena.ofConfined()) {
      arguments
          .clear()
          .setLong(FI_MR_MAP_RAW__BASE_ADDR, origin(key))
          .setLong(
              FI_MR_MAP_RAW__RAW_KEY,
              arena.allocateFrom(ValueLayout.JAVA_BYTE, key).address() + Long.BYTES)
          .setLong(FI_MR_MAP_RAW__KEY_SIZE, key.length - Long.BYTES)
          .setLong(FI_MR_MAP_RAW__KEY, word.address());
      libfabric.check(
          "fi_mr_map_raw", libfabric.control(domain, FI_MAP_RAW_MR, arguments.address()));
    }
    mapped.put(context, word.getLong(0));
    return word.getLong(0);
  }

  void release(long context) {
    Long number = mapped.isEmpty() ? null : mapped.remove(context);
    if (number != null) {
      libfabric.control(domain, FI_UNMAP_KEY, word.setLong(0, number).address());
    }
  }

  void releaseAll() {
    List.copyOf(mapped.keySet()).forEach(this::release);
  }
}

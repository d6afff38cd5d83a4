package dev.weft.ofi;

import static dev.weft.fabric.linux.Struct.longAt;
import static dev.weft.ofi.Abi.FID_DOMAIN__MR;
import static dev.weft.ofi.Abi.FID_DOMAIN__OPS;
import static dev.weft.ofi.Abi.FID_FABRIC__OPS;
import static dev.weft.ofi.Abi.FID_MR__KEY;
import static dev.weft.ofi.Abi.FID_MR__MEM_DESC;
import static dev.weft.ofi.Abi.FI_DOMAIN_ATTR__MR_KEY_SIZE;
import static dev.weft.ofi.Abi.FI_MR_ATTR__ACCESS;
import static dev.weft.ofi.Abi.FI_MR_ATTR__IOV_COUNT;
import static dev.weft.ofi.Abi.FI_MR_ATTR__MR_IOV;
import static dev.weft.ofi.Abi.FI_MR_ATTR__REQUESTED_KEY;
import static dev.weft.ofi.Abi.FI_MR_LOCAL;
import static dev.weft.ofi.Abi.FI_MR_VIRT_ADDR;
import static dev.weft.ofi.Abi.FI_OPS_FABRIC__DOMAIN;
import static dev.weft.ofi.Abi.FI_OPS_FABRIC__TRYWAIT;
import static dev.weft.ofi.Abi.FI_OPS_MR__REGATTR;
import static dev.weft.ofi.Abi.FI_READ;
import static dev.weft.ofi.Abi.FI_RECV;
import static dev.weft.ofi.Abi.FI_REMOTE_READ;
import static dev.weft.ofi.Abi.FI_REMOTE_WRITE;
import static dev.weft.ofi.Abi.FI_SEND;
import static dev.weft.ofi.Abi.FI_WRITE;
import static dev.weft.ofi.Abi.IOVEC__IOV_BASE;
import static dev.weft.ofi.Abi.IOVEC__IOV_LEN;
import static dev.weft.ofi.Libfabric.method;

import dev.weft.fabric.linux.NetworkLibrary;
import dev.weft.fabric.linux.Struct;
import dev.weft.fabric.provider.Registration;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Random;

/** A device, and the memory that is registered with it. */
final class Domain implements AutoCloseable {
  private final Libfabric libfabric;
  private final NetworkLibrary library;
  private final Struct attributes = new Struct();
  private final Struct vector = new Struct();
  private final Struct result = new Struct();
  private final boolean registersLocalMemory;
  private final boolean usesAddresses;
  private final long keyMask;

  /**
   * Where the provider leaves keys to its user, they are all that guards memory from a stranger.
   */
  private final Random keys = new SecureRandom();

  private long fabric;
  private long domain;

  Domain(Libfabric libfabric, Info info) {
    this.libfabric = libfabric;
    this.library = libfabric.library;
    registersLocalMemory = info.needs(FI_MR_LOCAL);
    usesAddresses = info.needs(FI_MR_VIRT_ADDR);
    long keyBytes = longAt(info.domain() + FI_DOMAIN_ATTR__MR_KEY_SIZE);
    keyMask = Long.MAX_VALUE >>> (Long.SIZE - Byte.SIZE * Math.clamp(keyBytes, 1, Long.BYTES));
  }

  void open(Info info) throws IOException {
    libfabric.check(
        "fi_fabric",
        library.call(library.function("fi_fabric"), info.fabric(), result.address(), 0, 0));
    fabric = result.getLong(0);
    libfabric.check(
        "fi_domain",
        library.call(
            method(fabric, FID_FABRIC__OPS, FI_OPS_FABRIC__DOMAIN),
            fabric,
            info.address(),
            result.address(),
            0));
    domain = result.getLong(0);
  }

  /** Opens an address vector, a completion queue or an endpoint. */
  long create(String call, int function, long description) throws IOException {
    libfabric.check(
        call,
        library.call(
            method(domain, FID_DOMAIN__OPS, function), domain, description, result.address(), 0));
    return result.getLong(0);
  }

  /** Returns 0 if it is safe to sleep on a queue's descriptor. */
  int tryWait(long queue) {
    return (int)
        library.call(
            method(fabric, FID_FABRIC__OPS, FI_OPS_FABRIC__TRYWAIT),
            fabric,
            result.setLong(0, queue).address(),
            1,
            0);
  }

  Registration register(long address, long length, Registration.Use use) throws IOException {
    boolean isLocal = use == Registration.Use.SOURCE || use == Registration.Use.SINK;
    if (isLocal && !registersLocalMemory) {
      return new Region(0, 0);
    }
    long access =
        switch (use) {
          case SOURCE -> FI_SEND | FI_WRITE;
          case SINK -> FI_SEND | FI_RECV | FI_READ;
          case PEER_READS -> FI_REMOTE_READ;
          case PEER_WRITES -> FI_REMOTE_WRITE;
        };
    vector.setLong(IOVEC__IOV_BASE, address).setLong(IOVEC__IOV_LEN, length);
    attributes
        .clear()
        .setLong(FI_MR_ATTR__MR_IOV, vector.address())
        .setLong(FI_MR_ATTR__IOV_COUNT, 1)
        .setLong(FI_MR_ATTR__ACCESS, access)
        .setLong(FI_MR_ATTR__REQUESTED_KEY, keys.nextLong() & keyMask);
    libfabric.check(
        "fi_mr_regattr",
        library.call(
            method(domain, FID_DOMAIN__MR, FI_OPS_MR__REGATTR),
            domain,
            attributes.address(),
            0,
            result.address()));
    return new Region(result.getLong(0), usesAddresses ? address : 0);
  }

  @Override
  public void close() {
    libfabric.close(domain);
    libfabric.close(fabric);
  }

  /** Its key is the provider's, and then the address by which a peer names the first byte. */
  final class Region implements Registration {
    static final int KEY_BYTES = 2 * Long.BYTES;

    /** Null where none is needed. */
    private final long region;

    private final long origin;

    private Region(long region, long origin) {
      this.region = region;
      this.origin = origin;
    }

    @Override
    public long handle() {
      return region == 0 ? 0 : longAt(region + FID_MR__MEM_DESC);
    }

    @Override
    public byte[] key() {
      return ByteBuffer.allocate(KEY_BYTES)
          .putLong(longAt(region + FID_MR__KEY))
          .putLong(origin)
          .array();
    }

    @Override
    public void close() {
      libfabric.close(region);
    }
  }
}

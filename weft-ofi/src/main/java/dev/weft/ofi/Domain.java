package dev.weft.ofi;

import static dev.weft.fabric.linux.Struct.longAt;
import static dev.weft.ofi.Abi.FID_DOMAIN__MR;
import static dev.weft.ofi.Abi.FID_DOMAIN__OPS;
import static dev.weft.ofi.Abi.FID_FABRIC__OPS;
import static dev.weft.ofi.Abi.FID_MR__MEM_DESC;
import static dev.weft.ofi.Abi.FI_MR_ATTR__ACCESS;
import static dev.weft.ofi.Abi.FI_MR_ATTR__IOV_COUNT;
import static dev.weft.ofi.Abi.FI_MR_ATTR__MR_IOV;
import static dev.weft.ofi.Abi.FI_MR_ATTR__REQUESTED_KEY;
import static dev.weft.ofi.Abi.FI_MR_LOCAL;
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

/** A device, and the memory that is registered with it. */
final class Domain implements AutoCloseable {
  final Keys keys;
  private final Libfabric libfabric;
  private final NetworkLibrary library;
  private final Struct attributes = new Struct();
  private final Struct vector = new Struct();
  private final Struct result = new Struct();
  private final boolean registersLocalMemory;
  private final long fabric;
  private final long domain;

  Domain(Libfabric libfabric, FiInfo info) throws IOException {
    this.libfabric = libfabric;
    this.library = libfabric.library;
    registersLocalMemory = info.needs(FI_MR_LOCAL);
    libfabric.check(
        "fi_fabric",
        library.call(library.function("fi_fabric"), info.fabric(), result.address(), 0, 0));
    fabric = result.getLong(0);
    try {
      libfabric.check(
          "fi_domain",
          library.call(
              method(fabric, FID_FABRIC__OPS, FI_OPS_FABRIC__DOMAIN),
              fabric,
              info.address(),
              result.address(),
              0));
    } catch (IOException failure) {
      libfabric.close(fabric);
      throw failure;
    }
    domain = result.getLong(0);
    keys = new Keys(libfabric, info, domain);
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
    if (use.isLocal() && !registersLocalMemory) {
      return new Region(0, new byte[0]);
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
        .setLong(FI_MR_ATTR__REQUESTED_KEY, keys.propose());
    libfabric.check(
        "fi_mr_regattr",
        library.call(
            method(domain, FID_DOMAIN__MR, FI_OPS_MR__REGATTR),
            domain,
            attributes.address(),
            0,
            result.address()));
    long region = result.getLong(0);
    try {
      return new Region(region, use.isLocal() ? new byte[0] : keys.of(region, address));
    } catch (IOException failure) {
      libfabric.close(region);
      throw failure;
    }
  }

  @Override
  public void close() {
    libfabric.close(domain);
    libfabric.close(fabric);
  }

  private final class Region implements Registration {
    /** Null where none is needed. */
    private final long region;

    private final byte[] key;

    Region(long region, byte[] key) {
      this.region = region;
      this.key = key;
    }

    @Override
    public long handle() {
      return region == 0 ? 0 : longAt(region + FID_MR__MEM_DESC);
    }

    @Override
    public byte[] key() {
      return key;
    }

    @Override
    public void close() {
      libfabric.close(region);
    }
  }
}

package dev.weft.ucx;

import static dev.weft.fabric.linux.Struct.bytesAt;
import static dev.weft.ucx.Abi.UCP_FEATURE_RMA;
import static dev.weft.ucx.Abi.UCP_FEATURE_TAG;
import static dev.weft.ucx.Abi.UCP_FEATURE_WAKEUP;
import static dev.weft.ucx.Abi.UCP_MEM_MAP_PARAMS_T__ADDRESS;
import static dev.weft.ucx.Abi.UCP_MEM_MAP_PARAMS_T__FIELD_MASK;
import static dev.weft.ucx.Abi.UCP_MEM_MAP_PARAMS_T__LENGTH;
import static dev.weft.ucx.Abi.UCP_MEM_MAP_PARAMS_T__PROT;
import static dev.weft.ucx.Abi.UCP_MEM_MAP_PARAM_FIELD_ADDRESS;
import static dev.weft.ucx.Abi.UCP_MEM_MAP_PARAM_FIELD_LENGTH;
import static dev.weft.ucx.Abi.UCP_MEM_MAP_PARAM_FIELD_PROT;
import static dev.weft.ucx.Abi.UCP_MEM_MAP_PROT_LOCAL_READ;
import static dev.weft.ucx.Abi.UCP_MEM_MAP_PROT_LOCAL_WRITE;
import static dev.weft.ucx.Abi.UCP_MEM_MAP_PROT_REMOTE_READ;
import static dev.weft.ucx.Abi.UCP_MEM_MAP_PROT_REMOTE_WRITE;
import static dev.weft.ucx.Abi.UCP_PARAMS_T__ESTIMATED_NUM_EPS;
import static dev.weft.ucx.Abi.UCP_PARAMS_T__FEATURES;
import static dev.weft.ucx.Abi.UCP_PARAMS_T__FIELD_MASK;
import static dev.weft.ucx.Abi.UCP_PARAM_FIELD_ESTIMATED_NUM_EPS;
import static dev.weft.ucx.Abi.UCP_PARAM_FIELD_FEATURES;
import static dev.weft.ucx.Abi.UCS_OK;

import dev.weft.fabric.linux.NetworkLibrary;
import dev.weft.fabric.linux.Struct;
import dev.weft.fabric.provider.Registration;
import dev.weft.fabric.provider.Wish;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The devices that UCX has opened, and the memory that is registered with them. */
final class UcxContext implements AutoCloseable {
  /** A transport whose reads and writes are the device's own, such as {@code rc_verbs/mlx5_0:1}. */
  private static final String RDMA_RESOURCE = " (rc|dc)_\\w+/";

  private static final long MOST_PRINTED_BYTES = 64 * 1024;

  final long address;
  final String description;
  private final Ucp ucp;
  private final NetworkLibrary library;
  private final Struct arguments = new Struct();
  private final Struct result = new Struct();

  UcxContext(Ucp ucp, Wish wish) throws IOException {
    this.ucp = ucp;
    this.library = ucp.library;
    Map<String, String> choices = choices(wish);
    String devices =
        choices.getOrDefault("NET_DEVICES", System.getenv().getOrDefault("UCX_NET_DEVICES", "all"));
    description = ucp.version + " on " + (devices.equals("all") ? "all devices" : devices);
    ucp.check("ucp_config_read", 0, 0, result.address(), 0, 0);
    long config = result.getLong(0);
    try (Arena arena = Arena.ofConfined()) {
      for (Map.Entry<String, String> choice : choices.entrySet()) {
        ucp.check(
            "ucp_config_modify",
            config,
            arena.allocateFrom(choice.getKey()).address(),
            arena.allocateFrom(choice.getValue()).address(),
            0,
            0);
      }
      arguments
          .setLong(
              UCP_PARAMS_T__FIELD_MASK,
              UCP_PARAM_FIELD_FEATURES | UCP_PARAM_FIELD_ESTIMATED_NUM_EPS)
          .setLong(UCP_PARAMS_T__FEATURES, UCP_FEATURE_TAG | UCP_FEATURE_RMA | UCP_FEATURE_WAKEUP)
          .setLong(UCP_PARAMS_T__ESTIMATED_NUM_EPS, wish.peers());
      ucp.check(
          "ucp_init_version", Ucp.MAJOR, Ucp.MINOR, arguments.address(), config, result.address());
      address = result.getLong(0);
    } catch (IOException failure) {
      throw new IOException(description + ": " + failure.getMessage(), failure);
    } finally {
      library.call(library.function("ucp_config_release"), config);
    }
  }

  /** Where Weft departs from UCX's defaults. The user's own variables win. */
  private static Map<String, String> choices(Wish wish) throws IOException {
    Map<String, String> choices = new LinkedHashMap<>();
    // A rendezvous would hold a slot for as long as its sender is stopped.
    choices.put("RNDV_THRESH", "inf");
    // With these a peer on this host could still reach memory after its registration has been
    // closed.
    choices.put("TLS", "^cma,knem,xpmem");
    Set<String> devices = new LinkedHashSet<>(wish.rdmaPorts());
    if (wish.needsRdma()) {
      choices.put("TLS", "ib");
    } else if (!wish.hosts().isEmpty()) {
      for (InetAddress host : wish.hosts()) {
        NetworkInterface device = NetworkInterface.getByInetAddress(host);
        devices.add(device == null ? "lo" : device.getName());
      }
      choices.put("NET_DEVICES", String.join(",", devices));
    }
    choices.keySet().removeIf(name -> System.getenv("UCX_" + name) != null);
    if (!wish.needsRdma() && choices.containsKey("TLS")) {
      // UCX would warn that it lacks some of what it is told not to use.
      choices.put("WARN_INVALID_CONFIG", "no");
    }
    return choices;
  }

  /** Whether UCX has opened an RDMA device. Version 1.13 tells that only in print. */
  boolean hasRdma() throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(MOST_PRINTED_BYTES + 1);
      long stream =
          library.call(
              library.function("fmemopen"),
              text.address(),
              MOST_PRINTED_BYTES,
              arena.allocateFrom("w").address(),
              0);
      if (stream == 0) {
        throw new IOException("fmemopen failed");
      }
      library.call(library.function("ucp_context_print_info"), address, stream);
      library.call(library.function("fclose"), stream);
      return Pattern.compile(RDMA_RESOURCE).matcher(text.getString(0)).find();
    }
  }

  Registration register(long start, long length, Registration.Use use) throws IOException {
    long protection =
        UCP_MEM_MAP_PROT_LOCAL_READ
            | switch (use) {
              case SOURCE -> 0;
              case SINK -> UCP_MEM_MAP_PROT_LOCAL_WRITE;
              case PEER_READS -> UCP_MEM_MAP_PROT_REMOTE_READ;
              case PEER_WRITES -> UCP_MEM_MAP_PROT_LOCAL_WRITE | UCP_MEM_MAP_PROT_REMOTE_WRITE;
            };
    arguments
        .clear()
        .setLong(
            UCP_MEM_MAP_PARAMS_T__FIELD_MASK,
            UCP_MEM_MAP_PARAM_FIELD_ADDRESS
                | UCP_MEM_MAP_PARAM_FIELD_LENGTH
                | UCP_MEM_MAP_PARAM_FIELD_PROT)
        .setLong(UCP_MEM_MAP_PARAMS_T__ADDRESS, start)
        .setLong(UCP_MEM_MAP_PARAMS_T__LENGTH, length)
        .setInt(UCP_MEM_MAP_PARAMS_T__PROT, protection);
    int status =
        Ucp.status(library.call(ucp.map, address, arguments.address(), result.address(), 0));
    if (status != UCS_OK) {
      throw new IOException(
          "ucp_mem_map failed: "
              + ucp.describe(status)
              + " (see ulimit -l, the limit on locked memory)");
    }
    long handle = result.getLong(0);
    try {

      return new Mapping(handle, use.isLocal() ? new byte[0] : pack(handle, start));
    } catch (IOException failure) {
      library.call(ucp.unmap, address, handle);
      throw failure;
    }
  }

  /** A key is the address of the first byte, and then UCX's own. */
  private byte[] pack(long handle, long start) throws IOException {
    ucp.check(
        "ucp_rkey_pack",
        library.call(
            ucp.packKey, address, handle, result.address(), result.address() + Long.BYTES));
    byte[] packed = bytesAt(result.getLong(0), result.getLong(Long.BYTES));
    library.call(ucp.releasePackedKey, result.getLong(0));
    return ByteBuffer.allocate(Long.BYTES + packed.length).putLong(start).put(packed).array();
  }

  @Override
  public void close() {
    library.call(ucp.cleanUp, address);
  }

  private final class Mapping implements Registration {
    private final long handle;
    private final byte[] key;

    Mapping(long handle, byte[] key) {
      this.handle = handle;
      this.key = key;
    }

    @Override
    public long handle() {
      return handle;
    }

    @Override
    public byte[] key() {
      return key;
    }

    @Override
    public void close() {
      library.call(ucp.unmap, address, handle);
    }
  }
}

package dev.weft.ofi;

import static dev.weft.fabric.linux.Struct.longAt;
import static dev.weft.fabric.linux.Struct.putInt;
import static dev.weft.fabric.linux.Struct.putLong;
import static dev.weft.ofi.Abi.FI_CONTEXT;
import static dev.weft.ofi.Abi.FI_CONTEXT2;
import static dev.weft.ofi.Abi.FI_DOMAIN_ATTR__MR_MODE;
import static dev.weft.ofi.Abi.FI_DOMAIN_ATTR__RESOURCE_MGMT;
import static dev.weft.ofi.Abi.FI_DOMAIN_ATTR__THREADING;
import static dev.weft.ofi.Abi.FI_ENODATA;
import static dev.weft.ofi.Abi.FI_EP_ATTR__TYPE;
import static dev.weft.ofi.Abi.FI_EP_RDM;
import static dev.weft.ofi.Abi.FI_FABRIC_ATTR__PROV_NAME;
import static dev.weft.ofi.Abi.FI_INFO__CAPS;
import static dev.weft.ofi.Abi.FI_INFO__MODE;
import static dev.weft.ofi.Abi.FI_INFO__NEXT;
import static dev.weft.ofi.Abi.FI_MR_ALLOCATED;
import static dev.weft.ofi.Abi.FI_MR_LOCAL;
import static dev.weft.ofi.Abi.FI_MR_PROV_KEY;
import static dev.weft.ofi.Abi.FI_MR_RAW;
import static dev.weft.ofi.Abi.FI_MR_VIRT_ADDR;
import static dev.weft.ofi.Abi.FI_MSG;
import static dev.weft.ofi.Abi.FI_RMA;
import static dev.weft.ofi.Abi.FI_RM_ENABLED;
import static dev.weft.ofi.Abi.FI_THREAD_DOMAIN;

import dev.weft.fabric.linux.NetworkLibrary;
import dev.weft.fabric.linux.Struct;
import dev.weft.fabric.provider.Wish;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What libfabric offers for Weft's needs, the best first. */
final class Offers implements AutoCloseable {
  static final Set<String> ON_SOCKETS = Set.of("tcp", "net", "udp", "sockets");
  private static final Set<String> WITHIN_A_HOST = Set.of("shm", "sm2");

  private final Libfabric libfabric;
  private final NetworkLibrary library;
  private final Wish wish;
  private final long freeInfo;
  private final List<Long> lists = new ArrayList<>();
  private final Struct result = new Struct();

  Offers(Libfabric libfabric, Wish wish) throws IOException {
    this.libfabric = libfabric;
    this.library = libfabric.library;
    this.wish = wish;
    freeInfo = library.function("fi_freeinfo");
  }

  /** It is good until this is closed. */
  FiInfo best() throws IOException {
    if (WITHIN_A_HOST.contains(wish.variant().split(";", 2)[0])) {
      throw new IOException(
          "libfabric's providers for shared memory are not supported: use --transport shm");
    }
    List<FiInfo> offers = ask(wish.variant());
    if (offers.isEmpty()) {
      throw new IOException(whyNone());
    }
    FiInfo first = offers.getFirst();
    for (InetAddress host : wish.hosts()) {
      for (FiInfo offer : offers) {
        if (offer.provider().equals(first.provider()) && offer.isAt(host)) {
          return offer;
        }
      }
    }
    if (!wish.hosts().isEmpty() && ON_SOCKETS.contains(first.core())) {
      throw new IOException(
          "the provider "
              + first.provider()
              + " cannot listen on "
              + wish.hosts().getFirst().getHostAddress());
    }
    return first;
  }

  private List<FiInfo> ask(String provider) throws IOException {
    long hints = library.call(library.function("fi_dupinfo"), 0);
    if (hints == 0) {
      throw new IOException("fi_dupinfo failed");
    }
    lists.add(hints);
    describeNeeds(new FiInfo(hints), provider);
    int status =
        (int)
            library.call(
                library.function("fi_getinfo"),
                Libfabric.API_VERSION,
                0,
                0,
                0,
                hints,
                result.clear().address());
    if (status == -FI_ENODATA) {
      return List.of();
    }
    libfabric.check("fi_getinfo", status);
    lists.add(result.getLong(0));
    List<FiInfo> offers = new ArrayList<>();
    for (long next = result.getLong(0); next != 0; next = longAt(next + FI_INFO__NEXT)) {
      FiInfo offer = new FiInfo(next);
      if (!provider.isEmpty() || !WITHIN_A_HOST.contains(offer.core())) {
        offers.add(offer);
      }
    }
    return offers;
  }

  /**
   * No order is asked for, since messages are numbered, and no automatic progress, since the engine
   * has a thread. The modes are all that {@link OfiNic} can live with.
   */
  private void describeNeeds(FiInfo hints, String provider) {
    putLong(hints.address() + FI_INFO__CAPS, FI_MSG | FI_RMA);
    putLong(hints.address() + FI_INFO__MODE, FI_CONTEXT | FI_CONTEXT2);
    putInt(hints.endpoint() + FI_EP_ATTR__TYPE, FI_EP_RDM);
    putInt(hints.domain() + FI_DOMAIN_ATTR__THREADING, FI_THREAD_DOMAIN);
    putInt(hints.domain() + FI_DOMAIN_ATTR__RESOURCE_MGMT, FI_RM_ENABLED);
    putInt(
        hints.domain() + FI_DOMAIN_ATTR__MR_MODE,
        FI_MR_LOCAL | FI_MR_RAW | FI_MR_VIRT_ADDR | FI_MR_ALLOCATED | FI_MR_PROV_KEY);
    if (!provider.isEmpty()) {
      putLong(hints.fabric() + FI_FABRIC_ATTR__PROV_NAME, library.duplicate(provider));
    }
  }

  private String whyNone() throws IOException {
    Set<String> others = new TreeSet<>();
    ask("").forEach(offer -> others.add(offer.provider()));
    String advice =
        switch (wish.variant().split(";", 2)[0]) {
          case "verbs" ->
              wish.rdmaPorts().isEmpty()
                  ? "it needs an active RDMA port"
                  : "it needs the package ibverbs-providers (Debian) or libibverbs (Red Hat), and an IP address on the port";
          case "psm3" ->
              "it comes with Intel's Ethernet Fabric Suite and Intel MPI, and is found through FI_PROVIDER_PATH";
          case "ucx" ->
              "it needs a libfabric that was configured with --enable-ucx, and FI_UCX_DEVICES unless the adapter is NVIDIA's";
          default -> "fi_info -l lists those that are installed";
        };
    return libfabric.version
        + " has no provider "
        + (wish.variant().isEmpty() ? "" : wish.variant() + " ")
        + "that works here: "
        + advice
        + (others.isEmpty() ? "" : ". These work: " + String.join(", ", others));
  }

  @Override
  public void close() {
    lists.forEach(list -> library.call(freeInfo, list));
  }
}

package dev.weft.fabric.provider;

import java.net.InetAddress;
import java.util.List;

/**
 * What a {@link Provider} is asked to open.
 *
 * @param variant what follows the colon in the transport's name, or nothing
 * @param needsRdma whether to fail, and not settle for sockets
 * @param rdmaPorts the active ports of this host, such as {@code mlx5_0:1}
 * @param hosts the only addresses at which sockets may listen, the preferred first; if there are
 *     none, any will do
 * @param peers about how many there will be
 */
public record Wish(
    String variant,
    boolean needsRdma,
    List<String> rdmaPorts,
    List<InetAddress> hosts,
    int peers) {}

package dev.weft.fabric.transport.tcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.fabric.Endpoint;
import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.settings.Settings;
import dev.weft.fabric.transport.Recorder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The two ways to the kernel's sockets. Everything keeps to loopback. */
enum Mode {
  NATIVE,
  NIO;

  static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
  static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

  Network network(int sendBufferBytes) throws IOException {
    HostTimeout timeout = HostTimeout.of(Settings.defaults());
    return this == NATIVE
        ? new LinuxNetwork(sendBufferBytes, timeout)
        : new NioNetwork(sendBufferBytes, timeout, Platform.system());
  }

  /** Opens an endpoint, with more settings as names and values in turn. */
  Endpoint endpoint(String... more) {
    Map<String, String> settings = new HashMap<>();
    settings.put("transport", "tcp");
    settings.put("native", this == NATIVE ? "on" : "off");
    settings.put("tcp-include", "127.0.0.1");
    for (int i = 0; i < more.length; i += 2) {
      settings.put(more[i], more[i + 1]);
    }
    return Endpoint.open(settings);
  }

  static byte[] secret() {
    return "sesame".getBytes(UTF_8);
  }

  /** A transport with no engine. */
  static Recorder bare(long id, Network network, Platform platform) throws IOException {
    return new Recorder(
        id,
        new TcpTransport(id, secret(), List.of(LOOPBACK), network, Settings.defaults(), platform));
  }

  Recorder bare(long id) throws IOException {
    return bare(id, network(0), Platform.system());
  }
}

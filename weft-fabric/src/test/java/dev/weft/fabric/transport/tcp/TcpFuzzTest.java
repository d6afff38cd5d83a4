package dev.weft.fabric.transport.tcp;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays the seeds and past findings. dev/fuzz searches for more. */
class TcpFuzzTest {
  private static final String HERE = "dev.weft.fabric.transport.tcp.";

  @MethodSource(HERE + "FrameReaderTarget#seeds")
  @FuzzTest
  void frames(byte[] input) {
    FrameReaderTarget.check(input);
  }

  @MethodSource(HERE + "HandshakeTarget#seeds")
  @FuzzTest
  void acceptor(byte[] input) throws IOException {
    HandshakeTarget.checkAcceptor(input);
  }

  @MethodSource(HERE + "HandshakeTarget#seeds")
  @FuzzTest
  void dialer(byte[] input) throws IOException {
    HandshakeTarget.checkDialer(input);
  }

  @MethodSource(HERE + "AddressTarget#seeds")
  @FuzzTest
  void address(byte[] input) throws IOException {
    AddressTarget.check(input);
  }
}

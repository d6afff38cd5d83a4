package dev.weft.fabric.transport.shm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.transport.Link;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Bytes are either refused with an IOException, or an address of an inbox that could exist. */
final class ShmAddressTarget {
  private ShmAddressTarget() {}

  static Stream<byte[]> seeds() {
    return Stream.of(new InboxLayout(2, 1024, 1), new InboxLayout(1 << 30, 1 << 30, 1 << 24))
        .map(layout -> new ShmAddress(1, 2, 3, 4, 5, 6, layout).encode());
  }

  static void check(byte[] input) {
    ShmAddress address;
    try {
      address = ShmAddress.decode(input);
    } catch (IOException refused) {
      assertThat(refused).hasMessage("its shared-memory address is malformed");
      return;
    }
    assertThat(address.encode()).isEqualTo(input);
    InboxLayout layout = address.layout();
    assertThat(
            List.of(
                InboxLayout.WAITERS + 8L * layout.waiterWords(),
                layout.seatOffset(0),
                layout.slotsOffset(),
                layout.dataOffset(),
                layout.totalBytes()))
        .isSorted();
    assertThat(layout.maxPayloadBytes()).isGreaterThanOrEqualTo(Link.MIN_PAYLOAD_BYTES);
  }
}

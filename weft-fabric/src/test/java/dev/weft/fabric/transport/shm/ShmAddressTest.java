package dev.weft.fabric.transport.shm;

import dev.weft.fabric.transport.Mutations;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ShmAddressTest {
  @Property(seed = "16", tries = 1000)
  void damagedAddresses(@ForAll long seed) {
    ShmAddressTarget.check(Mutations.of(ShmAddressTarget.seeds(), seed));
  }
}

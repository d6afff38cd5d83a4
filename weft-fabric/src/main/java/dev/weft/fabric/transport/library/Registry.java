package dev.weft.fabric.transport.library;

import dev.weft.fabric.provider.Nic;
import dev.weft.fabric.provider.Registration;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The registrations that are open, so that each is closed exactly once, and before the library is.
 */
final class Registry {
  private final Nic nic;
  private final Set<Registration> open = new HashSet<>();

  Registry(Nic nic) {
    this.nic = nic;
  }

  Registration add(long address, long length, Registration.Use use) throws IOException {
    Registration registration = nic.register(address, length, use);
    open.add(registration);
    return registration;
  }

  void remove(Registration registration) {
    if (open.remove(registration)) {
      registration.close();
    }
  }

  void close() {
    List.copyOf(open).forEach(this::remove);
  }
}

package dev.weft.ofi;

import dev.weft.fabric.provider.Nic;
import dev.weft.fabric.provider.Provider;
import dev.weft.fabric.provider.Wish;
import java.io.IOException;

/** {@code --transport ofi[:PROVIDER]}. */
public final class OfiProvider implements Provider {
  /** For the service loader. */
  public OfiProvider() {}

  @Override
  public String name() {
    return "ofi";
  }

  @Override
  public Nic open(Wish wish) throws IOException {
    Libfabric libfabric = new Libfabric();
    return libfabric.library.keepingSignals(
        () -> {
          try (Offers offers = new Offers(libfabric, wish)) {
            return OfiNic.open(libfabric, offers.best(), wish);
          }
        });
  }
}

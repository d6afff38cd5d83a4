package dev.weft.ucx;

import dev.weft.fabric.provider.Nic;
import dev.weft.fabric.provider.Provider;
import dev.weft.fabric.provider.Wish;
import java.io.IOException;

/** {@code --transport ucx}. */
public final class UcxProvider implements Provider {
  /** For the service loader. */
  public UcxProvider() {}

  @Override
  public String name() {
    return "ucx";
  }

  @Override
  public Nic open(Wish wish) throws IOException {
    Ucp ucp = new Ucp();
    return ucp.library.keepingSignals(() -> UcxNic.open(ucp, new UcxContext(ucp, wish)));
  }
}

package dev.weft.mpi.window;

import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.StatusFactory;
import dev.weft.mpi.core.Transfer;
import java.util.Objects;

/** The request of an access, which is under way already when this is made. */
final class AccessTransfer extends Transfer {
  private final Access access;

  AccessTransfer(Context context, Access access) {
    super(context, Objects.requireNonNull(access.request), access.type);
    this.access = access;
  }

  @Override
  protected void begin() {}

  @Override
  protected <S> S outcome(StatusFactory<S> statuses) {
    if (access.failure != null) {
      throw context().local().errors().of(access.failure);
    }
    return withoutEnvelope(access.length, statuses);
  }
}

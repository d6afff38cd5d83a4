package mpi;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.Call;
import dev.weft.mpi.core.Transfer;
import dev.weft.mpi.error.Face;
import dev.weft.mpi.reduce.Combiner;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.window.Accesses;
import dev.weft.mpi.window.Ending;
import dev.weft.mpi.window.WindowCore;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The accesses of a {@link Win}. None may be final: the compiler then repeats each in {@code Win},
 * where reflection can call it.
 */
@Face
abstract class WinAccesses {
  final Handler handler = new Handler(MPI.ERRORS_ARE_FATAL);
  private final WindowCore core;

  WinAccesses(WindowCore core) {
    this.core = core;
  }

  public void put(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    put((Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  public void put(
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    put(Ending.FLUSH, origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  public Request rPut(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return rPut(
        (Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  public Request rPut(
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return new Request(
        handler,
        put(
            Ending.REQUEST,
            origin,
            orgCount,
            orgType,
            targetRank,
            targetDisp,
            targetCount,
            targetType));
  }

  public void get(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    get((Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  public void get(
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    get(Ending.FLUSH, origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  public Request rGet(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return rGet(
        (Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  public Request rGet(
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return new Request(
        handler,
        get(
            Ending.REQUEST,
            origin,
            orgCount,
            orgType,
            targetRank,
            targetDisp,
            targetCount,
            targetType));
  }

  public void accumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    accumulate(
        (Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType, op);
  }

  public void accumulate(
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    accumulate(
        Ending.FLUSH,
        origin,
        orgCount,
        orgType,
        targetRank,
        targetDisp,
        targetCount,
        targetType,
        op);
  }

  public Request rAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return rAccumulate(
        (Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType, op);
  }

  public Request rAccumulate(
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return new Request(
        handler,
        accumulate(
            Ending.REQUEST,
            origin,
            orgCount,
            orgType,
            targetRank,
            targetDisp,
            targetCount,
            targetType,
            op));
  }

  public void getAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      @Nullable Buffer result,
      int resCount,
      Datatype resType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    getAccumulate(
        (Object) origin,
        orgCount,
        orgType,
        (Object) result,
        resCount,
        resType,
        targetRank,
        targetDisp,
        targetCount,
        targetType,
        op);
  }

  /** With {@code MPI.NO_OP}, the origin is not looked at. */
  public void getAccumulate(
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      @Nullable Object result,
      int resCount,
      Datatype resType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    getAccumulate(
        Ending.FLUSH,
        origin,
        orgCount,
        orgType,
        result,
        resCount,
        resType,
        targetRank,
        targetDisp,
        targetCount,
        targetType,
        op);
  }

  public Request rGetAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      @Nullable Buffer result,
      int resCount,
      Datatype resType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return rGetAccumulate(
        (Object) origin,
        orgCount,
        orgType,
        (Object) result,
        resCount,
        resType,
        targetRank,
        targetDisp,
        targetCount,
        targetType,
        op);
  }

  public Request rGetAccumulate(
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      @Nullable Object result,
      int resCount,
      Datatype resType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return new Request(
        handler,
        getAccumulate(
            Ending.REQUEST,
            origin,
            orgCount,
            orgType,
            result,
            resCount,
            resType,
            targetRank,
            targetDisp,
            targetCount,
            targetType,
            op));
  }

  public void fetchAndOp(
      @Nullable Buffer origin,
      @Nullable Buffer result,
      Datatype type,
      int targetRank,
      int targetDisp,
      Op op)
      throws MPIException {
    fetchAndOp((Object) origin, (Object) result, type, targetRank, targetDisp, op);
  }

  public void fetchAndOp(
      @Nullable Object origin,
      @Nullable Object result,
      Datatype type,
      int targetRank,
      int targetDisp,
      Op op)
      throws MPIException {
    getAccumulate(
        Ending.FLUSH, origin, 1, type, result, 1, type, targetRank, targetDisp, 1, type, op);
  }

  public void compareAndSwap(
      @Nullable Buffer origin,
      @Nullable Buffer compare,
      @Nullable Buffer result,
      Datatype type,
      int targetRank,
      int targetDisp)
      throws MPIException {
    compareAndSwap(
        (Object) origin, (Object) compare, (Object) result, type, targetRank, targetDisp);
  }

  /** Compares bits, so it takes any primitive type. */
  public void compareAndSwap(
      @Nullable Object origin,
      @Nullable Object compare,
      @Nullable Object result,
      Datatype type,
      int targetRank,
      int targetDisp)
      throws MPIException {
    Accesses accesses = core().accesses();
    try (Call call = core.begin()) {
      Datatype.bind(call.input(), compare, 1, type);
      long expected = accesses.bitsOf(call);
      Datatype.bind(call.input(), origin, 1, type);
      Datatype.bind(call.output(), result, 1, type);
      accesses.compareAndSwap(call, expected, targetRank, targetDisp, Ending.FLUSH);
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  private @Nullable Transfer put(
      Ending ending,
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType) {
    Accesses accesses = core().accesses();
    try (Call call = core.begin()) {
      Datatype.bind(call.input(), origin, orgCount, orgType);
      return accesses.put(
          call, targetRank, targetDisp, targetCount, Datatype.map(targetType), ending);
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  private @Nullable Transfer get(
      Ending ending,
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType) {
    Accesses accesses = core().accesses();
    try (Call call = core.begin()) {
      Datatype.bind(call.output(), origin, orgCount, orgType);
      return accesses.get(
          call, targetRank, targetDisp, targetCount, Datatype.map(targetType), ending);
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  private @Nullable Transfer accumulate(
      Ending ending,
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op) {
    Accesses accesses = core().accesses();
    try (Call call = core.begin()) {
      Datatype.bind(call.input(), origin, orgCount, orgType);
      return accesses.accumulate(
          call,
          Op.combiner(op, targetType),
          targetRank,
          targetDisp,
          targetCount,
          Datatype.map(targetType),
          ending);
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  private @Nullable Transfer getAccumulate(
      Ending ending,
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      @Nullable Object result,
      int resCount,
      Datatype resType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op) {
    Accesses accesses = core().accesses();
    try (Call call = core.begin()) {
      Combiner combiner = Op.combiner(op, targetType);
      if (combiner != Operator.NO_OP) {
        Datatype.bind(call.input(), origin, orgCount, orgType);
      }
      Datatype.bind(call.output(), result, resCount, resType);
      return accesses.getAccumulate(
          call, combiner, targetRank, targetDisp, targetCount, Datatype.map(targetType), ending);
    } catch (MpiException failure) {
      throw handler.handle(failure);
    }
  }

  /** The window, if the job is running and it has not been freed. */
  final WindowCore core() {
    Lifecycle.running();
    if (core.isClosed()) {
      throw Lifecycle.raise(ErrorClass.WINDOW, "was given a window that has been freed");
    }
    return core;
  }
}

package dev.weft.mpi.pool;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.SendMode;
import dev.weft.mpi.core.Context;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.core.Parcel;
import dev.weft.mpi.core.ParcelReceive;
import dev.weft.mpi.core.ParcelSend;
import dev.weft.mpi.object.Packer;
import dev.weft.mpi.pool.Protocol.Letter;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Runs tasks. It answers each, whatever goes wrong with it. */
public final class Worker {
  final Packer values;
  final Packer exceptions;

  Worker(LocalRank local) {
    values = new Packer(local);
    exceptions = ThrownCodec.packer(local);
  }

  /** Serves the pool that rank 0 opens, to its end. */
  public static void serve(Context ranks) {
    Context context = Protocol.meet(ranks, /* asManager= */ false);
    Worker worker = new Worker(context.local());
    try {
      for (Letter answer; (answer = worker.takeNext(context)) != null; ) {
        ParcelSend.send(
            context, answer.parcel(), Protocol.MANAGER, answer.tag(), SendMode.STANDARD);
      }
    } finally {
      context.free();
    }
  }

  /** Returns the answer to the next task, or null if there is none to come. */
  private @Nullable Letter takeNext(Context context) {
    ParcelReceive receive = new ParcelReceive(context, Protocol.MANAGER, Context.ANY_TAG);
    int tag;
    try {
      tag = receive.receive(Protocol.TAG);
    } catch (MpiException failure) {
      if (failure.errorClass() == ErrorClass.OBJECT || failure.errorClass() == ErrorClass.MEMORY) {
        return threw(failure);
      }
      throw failure;
    }
    if (tag == Protocol.STOP) {
      return null;
    }
    Letter answer = answer(Letter.of(tag, receive));
    // What one task has left must not interrupt the next.
    Thread.interrupted();
    return answer;
  }

  Letter answer(Letter task) {
    try {
      Parcel result = values.pack(run(task));
      result.checkPacked();
      return new Letter(Protocol.RETURNED, result);
    } catch (Throwable thrown) {
      return threw(thrown);
    }
  }

  @Nullable Object run(Letter task) throws Exception {
    Object code = Objects.requireNonNull(values.unpack(task.parcel()));
    if (task.tag() == Protocol.CALL) {
      return ((Callable<?>) code).call();
    }
    ((Runnable) code).run();
    return null;
  }

  /** If even the text cannot be sent, an apology goes, and the worker goes on. */
  private Letter threw(Throwable thrown) {
    return new Letter(Protocol.THREW, Parcel.of(exceptions.pack(thrown).bytes()));
  }
}

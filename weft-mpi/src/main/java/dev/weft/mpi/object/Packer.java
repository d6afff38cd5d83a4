package dev.weft.mpi.object;

import dev.weft.fabric.settings.Setting;
import dev.weft.mpi.Codec;
import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import dev.weft.mpi.core.LocalRank;
import dev.weft.mpi.core.Parcel;
import dev.weft.mpi.error.Errors;
import dev.weft.mpi.type.Element;
import org.jspecify.annotations.Nullable;

/** Puts objects into parcels and takes them out, through a codec. Threads may share one. */
public final class Packer {
  private final Codec codec;
  private final Errors errors;
  private final long mostBytes;

  /** With Java serialization, behind the filter and the limits of the settings. */
  public Packer(LocalRank local) {
    this(local, new JavaSerialization(local));
  }

  public Packer(LocalRank local, Codec codec) {
    this.codec = codec;
    errors = local.errors();
    mostBytes = local.settings().number(Setting.OBJECT_SIZE);
  }

  /** Encodes an object, or else gives an apology, whose failure is thrown once it has been sent. */
  public Parcel pack(@Nullable Object value) {
    return pack(value, value);
  }

  /** The same for a wrapper, where an error is to name what the program has given. */
  public Parcel pack(@Nullable Object value, @Nullable Object given) {
    try {
      ParcelOutput out = new ParcelOutput(mostBytes);
      codec.encode(value, out);
      return out.parcel();
    } catch (Throwable cause) {
      String excuse = "cannot send " + nameOf(given) + ": " + reason(cause);
      return Parcel.apology(excuse, failure(excuse, cause));
    }
  }

  /** Decodes an object. For an apology it throws, with the sender's reason. */
  public @Nullable Object unpack(Parcel parcel) {
    String excuse = parcel.excuse();
    if (excuse != null) {
      throw errors.of(
          ErrorClass.OBJECT, "got no object, because " + parcel.sender() + " " + excuse);
    }
    try {
      if (parcel.bytes().byteSize() > mostBytes) {
        throw new Refusal(Setting.OBJECT_SIZE.flag() + " is " + Element.BYTE.count(mostBytes));
      }
      return codec.decode(new ParcelInput(parcel.payload()));
    } catch (Throwable cause) {
      throw failure("cannot read the object from " + parcel.sender() + ": " + reason(cause), cause);
    }
  }

  /** The name of an object's class, or for a lambda, where it is from. */
  public static String nameOf(@Nullable Object value) {
    if (value == null) {
      return "null";
    }
    Class<?> type = value.getClass();
    return type.isHidden() ? "a lambda in " + type.getNestHost().getName() : type.getTypeName();
  }

  private MpiException failure(String predicate, Throwable cause) {
    MpiException failure = errors.of(ErrorClass.OBJECT, predicate);
    failure.initCause(cause instanceof Refusal ? cause.getCause() : cause);
    return failure;
  }

  private static String reason(Throwable cause) {
    return switch (cause) {
      case Refusal refusal -> String.valueOf(refusal.getMessage());
      case StackOverflowError _ -> "it is nested too deeply for the thread's stack (-Xss)";
      case OutOfMemoryError _ -> "the heap has no room for it";
      default -> cause.toString();
    };
  }
}

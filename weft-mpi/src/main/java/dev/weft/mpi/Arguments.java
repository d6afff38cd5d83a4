package dev.weft.mpi;

import dev.weft.mpi.error.Errors;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks of arguments that need no session. */
final class Arguments {
  private Arguments() {}

  static <T> T required(@Nullable T argument, String what) {
    return required(argument, ErrorClass.ARGUMENT, what);
  }

  static <T> T required(@Nullable T argument, ErrorClass errorClass, String what) {
    if (argument == null) {
      throw Errors.outsideSession().isNull(errorClass, what);
    }
    return argument;
  }

  static <T> List<T> listOf(T @Nullable [] array, ErrorClass errorClass, String each) {
    return listOf(array == null ? null : Arrays.asList(array), errorClass, each);
  }

  /** A list in which nothing is null. */
  static <T> List<T> listOf(@Nullable List<T> list, ErrorClass errorClass, String each) {
    List<T> checked = required(list, errorClass, "a list");
    int index = 0;
    for (T element : checked) {
      if (element == null) {
        throw Errors.outsideSession().isNull(errorClass, each + " at index " + index);
      }
      index++;
    }
    return checked;
  }

  static MpiException refusal(ErrorClass errorClass, String predicate) {
    return Errors.outsideSession().of(errorClass, predicate);
  }
}

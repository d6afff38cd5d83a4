package dev.weft.mpi.core;

import dev.weft.mpi.reduce.Combiner;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.schedule.Method;
import dev.weft.mpi.type.Element;
import org.jspecify.annotations.Nullable;

/**
 * The word in which each message of a collective says what call it belongs to, so that ranks that
 * disagree find out on arrival. A point-to-point message has only the element.
 *
 * <pre>
 *  63      40 39      24 23    21 20      16 15     8 7        0
 * +----------+----------+--------+----------+--------+----------+
 * | root + 1 |  number  | method | operator |  kind  | element  |
 * +----------+----------+--------+----------+--------+----------+
 * </pre>
 */
@SuppressWarnings("EnumOrdinal") // The ranks of a job share a protocol version.
public final class Signature {
  static final int NO_ROOT = -1;

  private static final int OPERATOR_SHIFT = 16;
  private static final int METHOD_SHIFT = 21;
  private static final int NUMBER_SHIFT = 24;
  private static final int ROOT_SHIFT = 40;

  /** How many collectives a rank may send nothing for, and be taken to be ahead and not behind. */
  private static final int MOST_LEAD = 1024;

  // Codes of operators. The built-in ones count from 1.
  private static final int FAILED_FUNCTION = 29;
  private static final int COMMUTATIVE_FUNCTION = 30;
  private static final int ORDERED_FUNCTION = 31;

  private Signature() {}

  static long of(Kind kind, int root, @Nullable Combiner combiner, Element element) {
    int operator = 0;
    if (combiner instanceof Operator builtIn) {
      operator = builtIn.ordinal() + 1;
    } else if (combiner != null) {
      operator = combiner.isCommutative() ? COMMUTATIVE_FUNCTION : ORDERED_FUNCTION;
    }
    return (root + 1L) << ROOT_SHIFT
        | operator << OPERATOR_SHIFT
        | kind.ordinal() << 8
        | element.code();
  }

  /** With the number of a blocking collective on its communicator. */
  static long numbered(long signature, int number) {
    return signature | (long) (char) number << NUMBER_SHIFT;
  }

  /** With another number in place of the one that it has. */
  static long numberedAnew(long signature, int number) {
    return numbered(signature & ~(0xFFFFL << NUMBER_SHIFT), number);
  }

  /** The low bits of the collective's number. */
  static int number(long signature) {
    return (char) (signature >> NUMBER_SHIFT);
  }

  /** The whole number of a message's collective, given that of the last one at its receiver. */
  static int numberNear(long signature, int last) {
    int latest = last + MOST_LEAD;
    int number = latest - (char) (latest - number(signature));
    return number < 0 && latest > 0 ? number(signature) : number;
  }

  static boolean hasRoot(long signature) {
    return signature >>> ROOT_SHIFT != 0;
  }

  static long with(long signature, Method method) {
    return signature | (long) method.ordinal() << METHOD_SHIFT;
  }

  /** For data that is worthless, because the user's function has thrown on its way. */
  static long spoiled(long signature) {
    return (signature & ~(0x1FL << OPERATOR_SHIFT)) | FAILED_FUNCTION << OPERATOR_SHIFT;
  }

  static boolean isSpoiled(long signature) {
    return signature == spoiled(signature);
  }

  /** Whether two ranks are in the same call, whatever their elements. */
  public static boolean sameCall(long a, long b) {
    return (a ^ b) >>> 8 == 0;
  }

  /** Whether two ranks agree about kind, root and operator, whatever the numbers and sizes. */
  public static boolean agree(long a, long b) {
    return sameCall(a & ~(0x7FFFFL << METHOD_SHIFT), b & ~(0x7FFFFL << METHOD_SHIFT));
  }

  /** The collective, or null if this version knows none such. */
  public static @Nullable Kind kind(long signature) {
    int kind = (int) (signature >> 8) & 0xFF;
    return kind < Kind.values().length ? Kind.values()[kind] : null;
  }

  static boolean combines(long signature) {
    return (signature >> OPERATOR_SHIFT & 0x1F) != 0;
  }

  /** By how many collectives the first is later than the second. */
  public static int lead(long a, long b) {
    return (short) ((a >> NUMBER_SHIFT) - (b >> NUMBER_SHIFT));
  }

  /** Such as "reduce with SUM and root 0". */
  public static String describe(long signature) {
    Kind kind = kind(signature);
    int method = (int) (signature >> METHOD_SHIFT) & 0x7;
    if (kind == null || method >= Method.values().length) {
      return "an unknown collective";
    }
    return Method.values()[method].describe(kind.label) + arguments(signature);
  }

  /** Such as " with SUM and root 0", or nothing. */
  static String arguments(long signature) {
    int operator = (int) (signature >> OPERATOR_SHIFT) & 0x1F;
    int root = (int) (signature >>> ROOT_SHIFT) - 1;
    String text = "";
    if (operator > Operator.values().length) {
      text +=
          operator == COMMUTATIVE_FUNCTION ? " with a commutative function" : " with a function";
    } else if (operator > 0) {
      text += " with " + Operator.values()[operator - 1];
    }
    return root == NO_ROOT ? text : text + (operator == 0 ? " with" : " and") + " root " + root;
  }
}

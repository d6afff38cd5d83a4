package dev.weft.mpi.core;

import dev.weft.mpi.reduce.Element;
import dev.weft.mpi.reduce.Operator;
import org.jspecify.annotations.Nullable;

/**
 * The word in which each message of a collective says what call it belongs to, so that ranks that
 * disagree find out on arrival. A point-to-point message has only the element.
 *
 * <pre>
 *  63        32 31    24 23       16 15     8 7        0
 * +------------+--------+-----------+--------+----------+
 * |  root + 1  |        | operator+1|  kind  | element  |
 * +------------+--------+-----------+--------+----------+
 * </pre>
 */
@SuppressWarnings("EnumOrdinal") // The ranks of a job share a protocol version.
final class Signature {
  static final int NO_ROOT = -1;

  /** A collective. */
  enum Kind {
    BARRIER("barrier"),
    BCAST("bcast"),
    GATHER("gather"),
    SCATTER("scatter"),
    ALL_GATHER("allGather"),
    ALL_TO_ALL("allToAll"),
    REDUCE("reduce"),
    ALL_REDUCE("allReduce"),
    LARGE_ALL_REDUCE("a large allReduce"),
    FINALIZE("Finalize"),
    DUP("dup"),
    SPLIT("split");

    private final String label;

    Kind(String label) {
      this.label = label;
    }
  }

  private Signature() {}

  static long of(Kind kind, int root, @Nullable Operator operator, Element element) {
    int operatorCode = operator == null ? 0 : operator.ordinal() + 1;
    return (root + 1L) << 32 | operatorCode << 16 | kind.ordinal() << 8 | element.code();
  }

  /** Whether two ranks are in the same call, whatever their elements. */
  static boolean sameCall(long a, long b) {
    return (a ^ b) >>> 8 == 0;
  }

  /** Such as "reduce with SUM and root 0". */
  static String describe(long signature) {
    int kind = (int) (signature >> 8) & 0xFF;
    int operator = ((int) (signature >> 16) & 0xFF) - 1;
    int root = (int) (signature >> 32) - 1;
    if (kind >= Kind.values().length || operator >= Operator.values().length) {
      return "an unknown collective";
    }
    String text =
        Kind.values()[kind].label + (operator < 0 ? "" : " with " + Operator.values()[operator]);
    return root == NO_ROOT ? text : text + (operator < 0 ? " with" : " and") + " root " + root;
  }
}

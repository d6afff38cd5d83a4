package dev.weft.mpi.window;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.memory.Strip;
import dev.weft.mpi.reduce.Operator;
import dev.weft.mpi.reduce.Reducer;
import dev.weft.mpi.type.Element;
import dev.weft.mpi.type.TypeMap;
import dev.weft.mpi.type.TypeMaps;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks a peer's commands, and carries them out on this rank's memory. It runs under the engine's
 * lock, which is what makes each command atomic.
 */
final class Executor {
  /** How a batch has ended. */
  enum Outcome {
    DONE,
    /** Its last command is bulk data or about the lock, and is left to the caller. */
    LAST_IS_LEFT,
    MALFORMED
  }

  private final Exposed memory;
  private final Operator[] operators = Operator.values();
  private final @Nullable TypeMap[][] types = new TypeMap[Page.PAIRS + 1][Element.values().length];
  private final Reducer reducer = new Reducer();
  private final Strip strip = new Strip();
  private @Nullable Page gathered;

  Executor(Exposed memory) {
    this.memory = memory;
  }

  /**
   * Runs the commands of a visit, and fills its reply.
   *
   * @param fetched how many bytes the origin says that they fetch
   */
  Outcome run(Visit visit, long length, long fetched) {
    if (length > Page.BYTES || fetched < 0 || fetched > Page.BYTES) {
      return Outcome.MALFORMED;
    }
    Page commands = visit.commands;
    visit.replyBytes = (int) fetched;
    int replyAt = 0;
    for (int at = 0, next; at < length; at = next) {
      if (at + Page.HEADER_BYTES > length || visit.replyBytes + Page.REFUSAL_BYTES > Page.BYTES) {
        return Outcome.MALFORMED;
      }
      int verb = commands.verb(at);
      next = Page.afterStrips(at, commands.strips(at));
      if (verb >= Page.BULK_PUT) {
        visit.last = at;
        int strips = verb <= Page.BULK_GET ? 1 : 0;
        boolean isLast = next == length && replyAt == fetched;
        return isLast && verb <= Page.UNLOCK && commands.strips(at) == strips
            ? Outcome.LAST_IS_LEFT
            : Outcome.MALFORMED;
      }
      if (commands.operator(at) >= operators.length) {
        return Outcome.MALFORMED;
      }
      Operator operator = operators[commands.operator(at)];
      int bytes = commands.length(at);
      int fetches = verb == Page.UPDATE ? 0 : bytes;
      next += (operator == Operator.NO_OP ? 0 : bytes) + (verb == Page.SWAP ? Long.BYTES : 0);
      if (next > length || replyAt + fetches > fetched || !makesSense(commands, at, operator)) {
        return Outcome.MALFORMED;
      }
      int reason = carryOut(visit, at, operator, replyAt);
      if (reason != Page.NONE) {
        visit.refuse(at, reason, 0);
      }
      replyAt += fetches;
    }
    return replyAt == fetched ? Outcome.DONE : Outcome.MALFORMED;
  }

  private boolean makesSense(Page commands, int at, Operator operator) {
    int bytes = commands.length(at);
    if (commands.verb(at) == Page.SWAP) {
      return operator == Operator.REPLACE && bytes <= Long.BYTES;
    }
    if (operator == Operator.REPLACE || operator == Operator.NO_OP) {
      return operator == Operator.REPLACE || commands.verb(at) == Page.FETCH;
    }
    Element element = commands.element(at);
    int form = commands.form(at);
    boolean locates = operator == Operator.MIN_LOCATION || operator == Operator.MAX_LOCATION;
    boolean isReal = element == Element.FLOAT || element == Element.DOUBLE;
    if (locates ? form != Page.PAIRS : form != Page.PLAIN && !(form == Page.COMPLEX && isReal)) {
      return false;
    }
    TypeMap type = typeOf(commands, at);
    return operator.appliesTo(type) && bytes % operator.unitBytes(type) == 0;
  }

  /** Returns why not, if the command is refused. One that is outside has changed nothing. */
  private int carryOut(Visit visit, int at, Operator operator, int replyAt) {
    Page commands = visit.commands;
    if (!isInside(commands, at)) {
      return Page.OUTSIDE;
    }
    int verb = commands.verb(at);
    int bytes = commands.length(at);
    int payload = Page.afterStrips(at, commands.strips(at));
    try {
      if (verb != Page.UPDATE) {
        copy(commands, at, visit.reply.span, replyAt, /* reads= */ true);
      }
      if (operator == Operator.NO_OP
          || (verb == Page.SWAP && !areEqual(visit, payload + bytes, replyAt, bytes))) {
        return Page.NONE;
      }
      if (operator == Operator.REPLACE) {
        copy(commands, at, commands.span, payload, /* reads= */ false);
      } else {
        combine(commands, at, operator, payload);
      }
      return Page.NONE;
    } catch (IllegalStateException arenaClosed) {
      return Page.FREED;
    }
  }

  private boolean isInside(Page commands, int at) {
    long covered = 0;
    for (int i = 0, strips = commands.strips(at); i < strips; i++) {
      commands.getStrip(at, i, strip);
      if (memory.holding(strip) == null) {
        return false;
      }
      covered += Math.min(strip.blockBytes, Page.BYTES) * Math.min(strip.blocks, Page.BYTES);
    }
    return covered >= commands.length(at);
  }

  private static boolean areEqual(Visit visit, int expected, int found, int bytes) {
    for (int i = 0; i < bytes; i++) {
      if (visit.commands.bytes.get(expected + i) != visit.reply.bytes.get(found + i)) {
        return false;
      }
    }
    return true;
  }

  /** Gathers scattered elements first, so that the operator runs over all of them in one go. */
  private void combine(Page commands, int at, Operator operator, int payload) {
    TypeMap type = typeOf(commands, at);
    int bytes = commands.length(at);
    if (gathered == null) {
      gathered = new Page();
    }
    Span values = gathered.span;
    copy(commands, at, values, 0, /* reads= */ true);
    reducer.reduce(operator, type, values, 0, commands.span, payload, values, 0, bytes);
    copy(commands, at, values, 0, /* reads= */ false);
  }

  /** Copies between a command's place in the window and bytes that lie side by side. */
  private void copy(Page commands, int at, Span packed, long from, boolean reads) {
    long end = from + commands.length(at);
    long position = from;
    for (int i = 0; position < end; i++) {
      commands.getStrip(at, i, strip);
      Exposed.Region region = Objects.requireNonNull(memory.holding(strip));
      Span window = region.memory();
      long offset = strip.offset - region.start();
      for (long block = 0; block < strip.blocks && position < end; block++) {
        long bytes = Math.min(strip.blockBytes, end - position);
        if (reads) {
          window.copyTo(offset, packed, position, bytes);
        } else {
          packed.copyTo(position, window, offset, bytes);
        }
        position += bytes;
        offset += strip.stride;
      }
    }
  }

  private TypeMap typeOf(Page commands, int at) {
    Element element = commands.element(at);
    int form = commands.form(at);
    TypeMap type = types[form][element.code()];
    if (type == null) {
      type =
          switch (form) {
            case Page.PLAIN -> TypeMap.of(element);
            case Page.COMPLEX -> TypeMap.complex(element);
            default -> TypeMaps.aligned(List.of(TypeMap.of(element), TypeMap.of(Element.INT)));
          };
      types[form][element.code()] = type;
    }
    return type;
  }
}

package dev.weft.fabric.settings;

import java.io.ObjectInputFilter;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** The values that a setting takes. */
sealed interface Domain {
  /** The value of the text, or nothing if it lies outside this domain. */
  OptionalLong parse(String text);

  String describe();

  static Domain oneOf(String... words) {
    return new Words(List.of(words));
  }

  static Domain onOrOff() {
    return oneOf("off", "on");
  }

  static Domain path() {
    return new AnyPath();
  }

  static Domain count(long min, long max) {
    return new Range(min, max, /* isSize= */ false, /* powerOfTwo= */ false);
  }

  static Domain powerOfTwo(long min, long max) {
    return new Range(min, max, /* isSize= */ false, /* powerOfTwo= */ true);
  }

  static Domain bytes(long min, long max) {
    return new Range(min, max, /* isSize= */ true, /* powerOfTwo= */ false);
  }

  static Domain bytesPowerOfTwo(long min, long max) {
    return new Range(min, max, /* isSize= */ true, /* powerOfTwo= */ true);
  }

  static Domain orAuto(Domain other) {
    return new OrAuto(other);
  }

  static Domain interfaces() {
    return new Interfaces();
  }

  static Domain serialFilter() {
    return new SerialFilter();
  }

  static Domain transports() {
    return new TransportNames();
  }

  /** The name of a transport. Its value is its length. */
  record TransportNames() implements Domain {
    @Override
    public OptionalLong parse(String text) {
      String name = text.strip().toLowerCase(Locale.ROOT);
      boolean isKnown =
          List.of("auto", "shm", "tcp", "ofi", "ucx").contains(name)
              || name.matches("ofi:\\w+(;\\w+)*");
      return isKnown ? OptionalLong.of(name.length()) : OptionalLong.empty();
    }

    @Override
    public String describe() {
      return "auto or shm or tcp or ofi or ofi:PROVIDER or ucx";
    }
  }

  /** Another domain, or the word auto, whose value is -1. */
  record OrAuto(Domain other) implements Domain {
    @Override
    public OptionalLong parse(String text) {
      return text.strip().equalsIgnoreCase("auto") ? OptionalLong.of(-1) : other.parse(text);
    }

    @Override
    public String describe() {
      return other.describe() + ", or auto";
    }
  }

  /** An {@link InterfaceList}, whose value is its length. */
  record Interfaces() implements Domain {
    @Override
    public OptionalLong parse(String text) {
      try {
        return OptionalLong.of(InterfaceList.parse(text).size());
      } catch (IllegalArgumentException malformed) {
        return OptionalLong.empty();
      }
    }

    @Override
    public String describe() {
      return "a list of names and subnets, such as eth0,10.1.0.0/16";
    }
  }

  /** The pattern of an {@link ObjectInputFilter}, or nothing. Its value is its length. */
  record SerialFilter() implements Domain {
    @Override
    public OptionalLong parse(String text) {
      try {
        if (!text.isBlank()) {
          ObjectInputFilter.Config.createFilter(text.strip());
        }
        return OptionalLong.of(text.strip().length());
      } catch (IllegalArgumentException malformed) {
        return OptionalLong.empty();
      }
    }

    @Override
    public String describe() {
      return "a pattern as for jdk.serialFilter, such as com.example.**;java.base/*;!*";
    }
  }

  /** The name of a file, or nothing. Its value is its length. */
  record AnyPath() implements Domain {
    @Override
    public OptionalLong parse(String text) {
      return text.contains("\0") ? OptionalLong.empty() : OptionalLong.of(text.strip().length());
    }

    @Override
    public String describe() {
      return "the name of a file";
    }
  }

  /** A choice among words. A word's value is its index. */
  record Words(List<String> words) implements Domain {
    @Override
    public OptionalLong parse(String text) {
      int index = words.indexOf(text.strip().toLowerCase(Locale.ROOT));
      return index < 0 ? OptionalLong.empty() : OptionalLong.of(index);
    }

    @Override
    public String describe() {
      return String.join(" or ", words);
    }
  }

  /** A whole number within bounds. A size may end in K, M, G or T, which are powers of 1,024. */
  record Range(long min, long max, boolean isSize, boolean powerOfTwo) implements Domain {
    private static final String UNITS = "KMGT";

    @Override
    public OptionalLong parse(String text) {
      String digits = text.strip().toUpperCase(Locale.ROOT);
      int unit =
          isSize && !digits.isEmpty() ? UNITS.indexOf(digits.charAt(digits.length() - 1)) : -1;
      try {
        long number = Long.parseLong(unit < 0 ? digits : digits.substring(0, digits.length() - 1));
        long value = Math.multiplyExact(number, 1L << (10 * (unit + 1)));
        boolean fits = value >= min && value <= max && (!powerOfTwo || Long.bitCount(value) == 1);
        return fits ? OptionalLong.of(value) : OptionalLong.empty();
      } catch (NumberFormatException | ArithmeticException notANumber) {
        return OptionalLong.empty();
      }
    }

    @Override
    public String describe() {
      String what = powerOfTwo ? "a power of two" : isSize ? "a size" : "a number";
      return what
          + " from "
          + format(min)
          + " to "
          + format(max)
          + (isSize ? " (bytes, or with K, M, G or T)" : "");
    }

    private String format(long value) {
      int unit = isSize && value > 0 ? Long.numberOfTrailingZeros(value) / 10 : 0;
      return unit == 0
          ? Long.toString(value)
          : (value >> (10 * unit)) + UNITS.substring(unit - 1, unit);
    }
  }
}

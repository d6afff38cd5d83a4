package dev.weft.fabric.settings;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;

/** Network interfaces, picked by name or by subnet: {@code eth0,10.1.0.0/16,fd00::/8}. */
public final class InterfaceList {
  private static final int LONGEST_NAME = 64;

  private sealed interface Entry {}

  private record Name(String name) implements Entry {}

  private record Subnet(InetAddress address, int prefixBits) implements Entry {}

  private final List<Entry> entries;

  private InterfaceList(List<Entry> entries) {
    this.entries = entries;
  }

  /**
   * Reads a list, which may be empty.
   *
   * @throws IllegalArgumentException if an entry is malformed
   */
  public static InterfaceList parse(String text) {
    List<Entry> entries = new ArrayList<>();
    if (!text.isBlank()) {
      for (String word : text.split(",", -1)) {
        entries.add(entry(word.strip()));
      }
    }
    return new InterfaceList(entries);
  }

  private static Entry entry(String word) {
    String[] parts = word.split("/", 2);
    if (parts.length == 1 && !word.matches("[0-9.]+|[0-9A-Fa-f]*:.*:.*")) {
      if (word.length() > LONGEST_NAME || !word.matches("\\S+")) {
        throw new IllegalArgumentException(word);
      }
      return new Name(word);
    }
    // The JDK would read 10.1/16 as 10.0.0.1/16, which is not what anybody means by it.
    if (!parts[0].contains(":") && !parts[0].matches("\\d+(\\.\\d+){3}")) {
      throw new IllegalArgumentException(word);
    }
    InetAddress address = InetAddress.ofLiteral(parts[0]);
    int bits = Byte.SIZE * address.getAddress().length;
    int prefixBits = parts.length == 1 ? bits : Integer.parseInt(parts[1]);
    if (prefixBits < 0 || prefixBits > bits) {
      throw new IllegalArgumentException(word);
    }
    return new Subnet(address, prefixBits);
  }

  public int size() {
    return entries.size();
  }

  /** The place of the first entry that picks this address of this interface, or -1. */
  public int indexOf(String interfaceName, InetAddress address) {
    for (int i = 0; i < entries.size(); i++) {
      boolean picks =
          switch (entries.get(i)) {
            case Name(String name) -> name.equals(interfaceName);
            case Subnet(InetAddress subnet, int bits) -> sharePrefix(subnet, address, bits);
          };
      if (picks) {
        return i;
      }
    }
    return -1;
  }

  /** Whether two addresses are of one family, and agree in so many leading bits. */
  public static boolean sharePrefix(InetAddress one, InetAddress other, int bits) {
    byte[] first = one.getAddress();
    byte[] second = other.getAddress();
    return first.length == second.length
        && new BigInteger(1, first).xor(new BigInteger(1, second)).bitLength()
            <= Byte.SIZE * first.length - bits;
  }
}

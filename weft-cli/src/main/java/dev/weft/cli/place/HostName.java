package dev.weft.cli.place;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A host as the user names it. Names that differ only in case are one host, and so are all names of
 * this machine.
 *
 * @param user the account to log in to, or nothing for the usual one
 */
public record HostName(String user, String name) {
  /** No part starts with a hyphen, which ssh would take for a flag. */
  private static final Pattern FORM =
      Pattern.compile("(?:(\\w[\\w.-]*)@)?(?:(\\w[\\w.-]*)|\\[([0-9A-Fa-f:.]+(?:%[\\w.-]+)?)])");

  /** The machine that the launcher runs on. */
  public static final HostName HERE = new HostName("", ownName());

  /** Reads {@code bee}, {@code ann@bee}, {@code 10.0.0.2} or {@code [2001:db8::2]}. */
  static Optional<HostName> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String user = Objects.requireNonNullElse(parts.group(1), "");
    String name = parts.group(2) == null ? parts.group(3) : parts.group(2);
    return Optional.of(user.isEmpty() && isOurs(name) ? HERE : new HostName(user, name));
  }

  /** Not by InetAddress, which would ask a name server. */
  private static String ownName() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    } catch (IOException unknown) {
      return "localhost";
    }
  }

  private static boolean isOurs(String name) {
    if (name.equalsIgnoreCase("localhost")
        || name.equalsIgnoreCase(HERE.name)
        || name.equalsIgnoreCase(HERE.name.split("\\.", 2)[0])) {
      return true;
    }
    try {
      InetAddress address = InetAddress.ofLiteral(name);
      return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
    } catch (IllegalArgumentException | IOException noAddress) {
      return false;
    }
  }

  public boolean isHere() {
    return equals(HERE);
  }

  /** As ssh takes it. */
  public String login() {
    return user.isEmpty() ? name : user + "@" + name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HostName it && user.equals(it.user) && name.equalsIgnoreCase(it.name);
  }

  @Override
  public int hashCode() {
    return name.toLowerCase(Locale.ROOT).hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}

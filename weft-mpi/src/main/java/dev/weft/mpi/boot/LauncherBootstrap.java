package dev.weft.mpi.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.mpi.boot.ControlMessage.Verb;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** A rank that {@code weft run} started. */
final class LauncherBootstrap implements Bootstrap {
  /** Even at nine encoded bytes a character, this much text fits in a line. */
  private static final int MAX_TEXT_CHARS = 4000;

  private final Place place;
  private final String secret;
  private final ControlChannel channel;

  private LauncherBootstrap(Place place, String secret, ControlChannel channel) {
    this.secret = secret;
    this.place = place;
    this.channel = channel;
  }

  static Bootstrap join(Map<String, String> environment) throws IOException {
    int size = number(environment, JobVariables.SIZE);
    Place place =
        new Place(
            number(environment, JobVariables.ID),
            number(environment, JobVariables.RANK),
            size,
            /* crowded= */ size > number(environment, JobVariables.CORES),
            number(environment, JobVariables.LAUNCHER_PID),
            hosts(environment, size));
    ControlChannel channel = new ControlChannel(text(environment, JobVariables.SOCKET));
    String secret = text(environment, JobVariables.SECRET);
    channel.ask(Verb.HELLO, ControlMessage.VERSION, secret, Integer.toString(place.rank()));
    Bootstrap bootstrap = new LauncherBootstrap(place, secret, channel);
    MainThreadWatch.install(bootstrap);
    return bootstrap;
  }

  private static List<Integer> hosts(Map<String, String> environment, int size) throws IOException {
    String value = environment.get(JobVariables.HOSTS);
    if (value == null) {
      return List.of();
    }
    List<String> numbers = List.of(value.split(",", -1));
    if (numbers.size() != size
        || !numbers.stream().allMatch(number -> number.matches("\\d{1,9}"))) {
      throw new IOException(JobVariables.HOSTS + ", which the launcher sets, is '" + value + "'");
    }
    return numbers.stream().map(Integer::valueOf).toList();
  }

  private static String text(Map<String, String> environment, String name) throws IOException {
    String value = environment.get(name);
    if (value == null) {
      throw new IOException(name + ", which the launcher sets, is missing");
    }
    return value;
  }

  private static int number(Map<String, String> environment, String name) throws IOException {
    String value = text(environment, name);
    try {
      return Integer.parseUnsignedInt(value);
    } catch (NumberFormatException notANumber) {
      throw new IOException(name + ", which the launcher sets, is '" + value + "'", notANumber);
    }
  }

  @Override
  public Place place() {
    return place;
  }

  @Override
  public void put(String key, byte[] value) throws IOException {
    channel.ask(Verb.PUT, key, Base64.getEncoder().encodeToString(value));
  }

  @Override
  public void fence() throws IOException {
    channel.ask(Verb.FENCE);
  }

  @Override
  public byte[] get(int rank, String key) throws IOException {
    return Base64.getDecoder().decode(channel.ask(Verb.GET, Integer.toString(rank), key).field(0));
  }

  @Override
  public void note(String text) {
    tell(text, Verb.NOTE, shortened(text));
  }

  @Override
  public byte[] secret() {
    return secret.getBytes(UTF_8);
  }

  @Override
  public void suspect(int rank) {
    tell("rank " + rank + " seems to have died", Verb.SUSPECT, Integer.toString(rank));
  }

  @Override
  public void leave() {
    tell("rank " + place.rank() + " has finished", Verb.FINALIZE);
  }

  @Override
  public void abort(int status, String cause) {
    System.out.flush();
    System.err.flush();
    tell(
        "rank " + place.rank() + " " + cause,
        Verb.ABORT,
        Integer.toString(status),
        shortened(cause));
    Runtime.getRuntime().halt(status);
  }

  /** Sends what needs no answer. If the launcher cannot be told, the user is. */
  private void tell(String inWords, Verb verb, String... fields) {
    try {
      channel.ask(verb, fields);
    } catch (IOException failure) {
      System.err.println("weft: " + inWords + " (" + failure.getMessage() + ")");
    }
  }

  private static String shortened(String text) {
    return text.length() <= MAX_TEXT_CHARS ? text : text.substring(0, MAX_TEXT_CHARS) + "...";
  }
}

package dev.weft.mpi.boot;

import dev.weft.mpi.boot.ControlMessage.Verb;
import dev.weft.mpi.file.FileAccess.Place;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A rank that {@code weft run} started. */
final class LauncherBootstrap implements Bootstrap {
  private static final int SECRET_BYTES = 16;

  private final Place place;
  private final String socket;
  private final String secret;
  private final ControlChannel channel;

  private LauncherBootstrap(Place place, String socket, String secret, ControlChannel channel) {
    this.socket = socket;
    this.secret = secret;
    this.place = place;
    this.channel = channel;
  }

  static Bootstrap join(Map<String, String> environment) throws IOException {
    int size = number(environment, JobVariables.SIZE);
    int rank = number(environment, JobVariables.RANK);
    if (rank < 0 || rank >= size) {
      throw malformed(JobVariables.RANK, Integer.toUnsignedString(rank));
    }
    Placement hosts = placement(environment, size);
    Place place =
        new Place(
            number(environment, JobVariables.ID),
            rank,
            size,
            /* crowded= */ hosts.ranksBeside(rank, size) > number(environment, JobVariables.CORES),
            number(environment, JobVariables.LAUNCHER_PID),
            hosts,
            lineage(environment, size));
    String socket = text(environment, JobVariables.SOCKET);
    ControlChannel channel = new ControlChannel(socket);
    String secret = text(environment, JobVariables.SECRET);
    channel.ask(Verb.HELLO, ControlMessage.VERSION, secret, Integer.toString(place.rank()));
    return new LauncherBootstrap(place, socket, secret, channel);
  }

  private static Placement placement(Map<String, String> environment, int size) throws IOException {
    List<Integer> numbers =
        numbers(environment, JobVariables.HOSTS, hosts -> hosts.isEmpty() || hosts.size() == size);
    String value = environment.getOrDefault(JobVariables.HOST_NAMES, "");
    List<String> names = words(value);
    if (!names.isEmpty() && numbers.stream().anyMatch(host -> host >= names.size())) {
      throw malformed(JobVariables.HOST_NAMES, value);
    }
    return new Placement(numbers, names);
  }

  private static List<String> words(String value) {
    return value.isEmpty() ? List.of() : List.of(value.split(",", -1));
  }

  private static IOException malformed(String name, String value) {
    return new IOException(name + ", which the launcher sets, is '" + value + "'");
  }

  private static Lineage lineage(Map<String, String> environment, int size) throws IOException {
    List<Integer> parent =
        numbers(environment, JobVariables.PARENT, pair -> pair.isEmpty() || pair.size() == 2);
    return new Lineage(
        number(environment, JobVariables.NUMBER),
        numbers(
            environment,
            JobVariables.PROGRAMS,
            counts -> counts.stream().mapToLong(Integer::longValue).sum() == size),
        parent.isEmpty()
            ? Optional.empty()
            : Optional.of(new Lineage.Parent(parent.get(0), parent.get(1))));
  }

  /** Numbers with commas between. A variable that is missing has none. */
  private static List<Integer> numbers(
      Map<String, String> environment, String name, Predicate<List<Integer>> fits)
      throws IOException {
    String value = environment.getOrDefault(name, "");
    List<String> words = words(value);
    if (words.stream().allMatch(word -> word.matches("\\d{1,9}"))) {
      List<Integer> numbers = words.stream().map(Integer::valueOf).toList();
      if (fits.test(numbers)) {
        return numbers;
      }
    }
    throw malformed(name, value);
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
  public byte[] get(int job, int rank, String key) throws IOException {
    ControlMessage reply =
        channel.ask(Verb.GET, Integer.toString(job), Integer.toString(rank), key);
    return Base64.getDecoder().decode(reply.field(0));
  }

  @Override
  public int spawn(List<Recipe> recipes) throws IOException {
    try (ControlChannel side = new ControlChannel(socket)) {
      side.ask(Verb.ALSO, ControlMessage.VERSION, secret, Integer.toString(place.rank()));
      String[] fields = Recipe.toFields(recipes).toArray(String[]::new);
      return Integer.parseInt(side.ask(Verb.SPAWN, fields).field(0));
    }
  }

  @Override
  public void publish(String name, String port) throws IOException {
    channel.ask(Verb.PUBLISH, name, port);
  }

  @Override
  public Optional<String> lookUp(String name) throws IOException {
    return channel.ask(Verb.LOOK_UP, name).fields().stream().findFirst();
  }

  @Override
  public void unpublish(String name, String port) throws IOException {
    channel.ask(Verb.UNPUBLISH, name, port);
  }

  @Override
  public void note(String text) {
    tell(text, Verb.NOTE, ControlMessage.shortened(text));
  }

  @Override
  public boolean isLaunched() {
    return true;
  }

  @Override
  public byte[] newSecret() throws IOException {
    return Entropy.bytes(SECRET_BYTES);
  }

  @Override
  public void suspect(int job, int rank, String evidence) {
    tell(
        Lineage.name(job, rank) + " seems to have died",
        Verb.SUSPECT,
        Integer.toString(job),
        Integer.toString(rank),
        ControlMessage.shortened(evidence));
  }

  @Override
  public boolean hasDied(int job, int rank) {
    String fate;
    try {
      fate = channel.ask(Verb.LOST, Integer.toString(job), Integer.toString(rank)).field(0);
    } catch (IOException noLauncher) {
      return true;
    }
    if (fate.equals(ControlMessage.Fate.ASKER_DIED.name())) {
      abort(1, "has been given up for dead by the other ranks");
    }
    return fate.equals(ControlMessage.Fate.DIED.name());
  }

  @Override
  public void leave() {
    tell(name() + " has finished", Verb.FINALIZE);
  }

  @Override
  public void abort(int status, String cause) {
    System.out.flush();
    System.err.flush();
    tell(
        name() + " " + cause,
        Verb.ABORT,
        Integer.toString(status),
        ControlMessage.shortened(cause));
    Runtime.getRuntime().halt(status);
  }

  @Override
  public void end(int status, String report) {
    if (!tell(report, Verb.END, Integer.toString(status), ControlMessage.shortened(report))) {
      Runtime.getRuntime().halt(status);
    }
  }

  /**
   * Sends what needs no answer. If the launcher cannot be told, the user is, and it returns false.
   */
  private boolean tell(String inWords, Verb verb, String... fields) {
    try {
      channel.ask(verb, fields);
      return true;
    } catch (IOException failure) {
      System.err.println("weft: " + inWords + " (" + failure.getMessage() + ")");
      return false;
    }
  }

  private String name() {
    return Lineage.name(place.lineage().number(), place.rank());
  }
}

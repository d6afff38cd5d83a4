package dev.weft.cli.command;

import dev.weft.fabric.settings.Setting;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Open MPI's {@code --mca} parameters, where they have a meaning here. */
final class McaParameters {
  /** The setting that a parameter stands for. */
  record Meaning(Setting setting, String value) {}

  private static final Set<String> SHARED_MEMORY = Set.of("vader", "sm");
  private static final Set<String> RDMA = Set.of("openib", "ofi", "uct");
  private static final Set<String> TRUE = Set.of("1", "true", "yes", "enabled");
  private static final Set<String> FALSE = Set.of("0", "false", "no", "disabled");

  private McaParameters() {}

  /** Takes one of the parameters, and all of their names and values in turn. */
  static Optional<Meaning> meaning(String name, String value, List<String> all) {
    String word = value.toLowerCase(Locale.ROOT);
    return switch (name) {
      case "btl_vader_eager_limit", "btl_sm_eager_limit" -> means(Setting.EAGER_LIMIT, value);
      case "btl_vader_single_copy_mechanism", "btl_sm_single_copy_mechanism" ->
          means(Setting.SINGLE_COPY, word.equals("none") || word.equals("emulated") ? "off" : "on");
      case "btl" -> library(all).isPresent() ? Optional.empty() : transport(word);
      case "pml", "mtl", "mtl_ofi_provider_include" ->
          library(name.equals("pml") && word.equals("cm") ? all : List.of(name, value))
              .flatMap(_ -> library(all))
              .flatMap(it -> means(Setting.TRANSPORT, it));
      case "btl_tcp_if_include" -> means(Setting.TCP_INCLUDE, value);
      case "btl_tcp_if_exclude" -> means(Setting.TCP_EXCLUDE, value);
      case "btl_tcp_sndbuf" -> means(Setting.TCP_BUFFER, word.equals("0") ? "auto" : value);
      case "mpi_yield_when_idle" -> yielding(word);
      default -> Optional.empty();
    };
  }

  /**
   * The library that the parameters ask for together. With one, Open MPI sends nothing by a btl.
   */
  private static Optional<String> library(List<String> all) {
    Map<String, String> firstChoices = new HashMap<>();
    for (int i = 0; i < all.size(); i += 2) {
      firstChoices.put(all.get(i), all.get(i + 1).toLowerCase(Locale.ROOT).split(",", 2)[0]);
    }
    String pml = firstChoices.getOrDefault("pml", "cm");
    if (!pml.equals("cm") && !pml.startsWith("^")) {
      return Optional.of(pml).filter("ucx"::equals);
    }
    String provider = firstChoices.get("mtl_ofi_provider_include");
    if (provider != null) {
      return Optional.of("ofi:" + provider);
    }
    return Optional.ofNullable(firstChoices.get("mtl")).filter("ofi"::equals);
  }

  private static Optional<Meaning> transport(String list) {
    if (!list.startsWith("^") && allows(list, RDMA)) {
      return means(Setting.TRANSPORT, "auto");
    }
    boolean tcp = allows(list, Set.of("tcp"));
    if (allows(list, SHARED_MEMORY)) {
      return means(Setting.TRANSPORT, tcp ? "auto" : "shm");
    }
    return tcp ? means(Setting.TRANSPORT, "tcp") : Optional.empty();
  }

  /** A list names what to use, or after a caret what not to. */
  private static boolean allows(String list, Set<String> transport) {
    boolean excludes = list.startsWith("^");
    List<String> names = List.of(list.substring(excludes ? 1 : 0).split(",", -1));
    return names.stream().anyMatch(transport::contains) != excludes;
  }

  private static Optional<Meaning> yielding(String word) {
    if (TRUE.contains(word)) {
      return means(Setting.SPIN_MICROS, "0");
    }
    return FALSE.contains(word)
        ? means(Setting.SPIN_MICROS, Setting.SPIN_MICROS.defaultText())
        : Optional.empty();
  }

  private static Optional<Meaning> means(Setting setting, String value) {
    return Optional.of(new Meaning(setting, value));
  }
}

package dev.weft.sim.load;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The class files of a program, each read and rewritten once for all ranks and schedules. */
public final class Classes {
  /** The library has no static state, so all ranks share it. Its dialects have, and do not. */
  private static final List<String> LIBRARY =
      List.of("dev.weft.fabric.", "dev.weft.mpi.", "dev.weft.sim.", "dev.weft.junit.");

  final ClassLoader source;
  private final List<String> shared;
  private final Rewriter rewriter;
  private final Map<String, Optional<ClassBytes>> files = new ConcurrentHashMap<>();

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record ClassBytes(byte[] bytes, ProtectionDomain domain) {}

  /**
   * Takes the classes from a loader's class path.
   *
   * @param shared how the names start of further classes that ranks need no copy of
   */
  public Classes(ClassLoader source, List<String> shared) {
    this.source = source;
    this.shared = Stream.concat(LIBRARY.stream(), shared.stream()).toList();
    rewriter = new Rewriter(source);
  }

  /** Nothing for a class that ranks share, or that does not exist. */
  Optional<ClassBytes> find(String name) {
    Optional<ClassBytes> known = files.get(name);
    if (known == null) {
      known = read(name);
      files.put(name, known);
    }
    return known;
  }

  private Optional<ClassBytes> read(String name) {
    String path = name.replace('.', '/') + ".class";
    URL url =
        name.startsWith("java.") || shared.stream().anyMatch(name::startsWith)
            ? null
            : source.getResource(path);
    if (url == null || url.getProtocol().equals("jrt")) {
      return Optional.empty();
    }
    try (InputStream in = url.openStream()) {
      String home = url.toString().replaceFirst("^jar:(.*)!/.*", "$1").replace(path, "");
      CodeSource origin = new CodeSource(URI.create(home).toURL(), (CodeSigner[]) null);
      return Optional.of(
          new ClassBytes(rewriter.rewrite(in.readAllBytes()), new ProtectionDomain(origin, null)));
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot read " + url, failure);
    }
  }
}

package dev.weft.cli.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weft.cli.host.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.FindException;
import java.lang.module.ModuleFinder;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells the dialect of a program by its calls: the methods of MPJ Express start with a capital, and
 * those of Open MPI do not. What cannot be read is passed over, since the JVM or the compiler will
 * say what is wrong with it.
 */
final class Recognition {
  /** How many of a program's classes are read, at most. */
  private static final int MOST_CLASSES = 2000;

  /** Programs put their own classes into package mpi too. */
  private static final Set<String> LIBRARY =
      Set.of(
          "mpi/MPI",
          "mpi/Comm",
          "mpi/Intracomm",
          "mpi/Intercomm",
          "mpi/Cartcomm",
          "mpi/Graphcomm",
          "mpi/Request",
          "mpi/Prequest",
          "mpi/Status",
          "mpi/Datatype",
          "mpi/Group",
          "mpi/Op");

  /** These could be of either dialect, or are an exception to the rule. */
  private static final Set<String> NO_SIGN =
      Set.of(
          "Init",
          "InitThread",
          "Finalize",
          "initThread",
          "queryThread",
          "isMainThread",
          "clone",
          "free");

  private Recognition() {}

  /** By the first telling call in the main class, or in the classes that it leads to. */
  static Dialect ofClasses(String mainClass, List<Path> classPath) {
    try (URLClassLoader files = new URLClassLoader(urls(classPath), null)) {
      Deque<String> unread = new ArrayDeque<>(List.of(mainClass.replace('.', '/')));
      Set<String> known = new HashSet<>(LIBRARY);
      for (int read = 0; read < MOST_CLASSES && !unread.isEmpty(); read++) {
        ConstantPool pool = read(files, unread.remove());
        for (ConstantPool.Call call : pool.calls()) {
          Optional<Dialect> sign = signIn(call);
          if (sign.isPresent()) {
            return sign.get();
          }
        }
        for (String name : pool.classes()) {
          if (!name.startsWith("java/") && !name.startsWith("[") && known.add(name)) {
            unread.add(name);
          }
        }
      }
      return files.findResource("mpi/User_function.class") == null ? Dialect.OPENMPI : Dialect.MPJ;
    } catch (IOException unreadable) {
      return Dialect.OPENMPI;
    }
  }

  private static Optional<Dialect> signIn(ConstantPool.Call call) {
    if (call.owner().equals("dev/weft/mpi/Session")) {
      return Optional.of(Dialect.OPENMPI);
    } else if (!LIBRARY.contains(call.owner()) || NO_SIGN.contains(call.method())) {
      return Optional.empty();
    }
    char first = call.method().isEmpty() ? ' ' : call.method().charAt(0);
    return Character.isLetter(first)
        ? Optional.of(Character.isUpperCase(first) ? Dialect.MPJ : Dialect.OPENMPI)
        : Optional.empty();
  }

  private static URL[] urls(List<Path> classPath) throws IOException {
    URL[] urls = new URL[classPath.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = classPath.get(i).toUri().toURL();
    }
    return urls;
  }

  private static ConstantPool read(URLClassLoader files, String name) {
    try (InputStream in = files.getResourceAsStream(name + ".class")) {
      return in == null ? new ConstantPool(List.of(), List.of()) : ConstantPool.read(in);
    } catch (IOException | IllegalArgumentException unreadable) {
      return new ConstantPool(List.of(), List.of());
    }
  }

  /** By what the modules require. */
  static Dialect ofModules(List<Path> modulePath) {
    try {
      return ModuleFinder.of(modulePath.toArray(Path[]::new)).findAll().stream()
              .flatMap(module -> module.descriptor().requires().stream())
              .anyMatch(required -> required.name().equals("dev.weft.mpj"))
          ? Dialect.MPJ
          : Dialect.OPENMPI;
    } catch (FindException unreadable) {
      return Dialect.OPENMPI;
    }
  }

  /** By the text, outside comments and literals. Only a compiler could be sure. */
  static Dialect ofSources(List<Path> files) {
    Pattern usesPackage = Pattern.compile("(?<![\\w.])mpi\\s*+\\.\\s*+[A-Z*]");
    Pattern mpjCall =
        Pattern.compile(
            "COMM_WORLD\\s*+\\.\\s*+[A-Z]|\\.\\s*+Rank\\s*+\\(\\s*+\\)"
                + "|MPI\\s*+\\.\\s*+(Get_processor_name|Wtime|OBJECT)\\b");
    boolean isMpj = false;
    for (Path file : files) {
      String code = codeOf(file);
      if (code.contains("requires dev.weft.mpj")) {
        return Dialect.MPJ;
      } else if (usesPackage.matcher(code).find()) {
        if (code.contains("COMM_WORLD.getRank")) {
          return Dialect.OPENMPI;
        }
        isMpj |= mpjCall.matcher(code).find();
      }
    }
    return isMpj ? Dialect.MPJ : Dialect.OPENMPI;
  }

  private static String codeOf(Path file) {
    try {
      String text = Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : "";
      return text.contains("mpi") || text.contains("mpj")
          ? text.replaceAll(
              "(?s)//[^\\n]*+|/\\*.*?\\*/|'\\\\?\"'|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"", " ")
          : "";
    } catch (IOException unreadable) {
      return "";
    }
  }
}

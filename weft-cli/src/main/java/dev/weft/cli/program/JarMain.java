package dev.weft.cli.program;

import dev.weft.cli.host.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * How to run a jar from the class path, because {@code java -jar} would shut the library out.
 *
 * @param options what the manifest asks for, of the things that only {@code -jar} reads there
 */
record JarMain(String mainClass, List<String> options) {
  static JarMain read(Path jar) {
    Attributes attributes = attributes(jar);
    String mainClass = attributes.getValue(Attributes.Name.MAIN_CLASS);
    if (mainClass == null) {
      throw LaunchException.usage(jar + " has no Main-Class in its manifest; use -cp JAR CLASS");
    }
    List<String> options = new ArrayList<>();
    for (String name : List.of("Add-Exports", "Add-Opens")) {
      String packages = attributes.getValue(name);
      if (packages != null && !packages.isBlank()) {
        for (String target : packages.strip().split("\\s+", -1)) {
          options.add("--" + name.toLowerCase(Locale.ROOT) + "=" + target + "=ALL-UNNAMED");
        }
      }
    }
    return new JarMain(mainClass.strip(), options);
  }

  private static Attributes attributes(Path jar) {
    if (!Files.isRegularFile(jar)) {
      throw LaunchException.usage("there is no file " + jar);
    }
    try (JarFile file = new JarFile(jar.toFile(), /* verify= */ false)) {
      Manifest manifest = file.getManifest();
      return manifest == null ? new Attributes() : manifest.getMainAttributes();
    } catch (IOException e) {
      throw LaunchException.usage("cannot read " + jar + " as a jar: " + e.getMessage());
    }
  }
}

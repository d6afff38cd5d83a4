package dev.weft.sim.load;

import dev.weft.fabric.setup.Simulation;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The class loader of one rank in one schedule, and the context class loader of its threads. */
public final class RankLoader extends ClassLoader implements Simulation.Loader {
  private final Classes classes;
  private final Guest guest;

  public RankLoader(Classes classes, Guest guest) {
    super(classes.source);
    this.classes = classes;
    this.guest = guest;
  }

  /** The rank whose code is running: by the thread, or in a pool that ranks share, by the stack. */
  static @Nullable Guest guest() {
    if (Thread.currentThread().getContextClassLoader() instanceof RankLoader loader) {
      return loader.guest;
    }
    return StackWalker.getInstance(
            Set.of(
                StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES))
        .walk(
            frames ->
                frames
                    .flatMap(
                        frame ->
                            frame.getDeclaringClass().getClassLoader() instanceof RankLoader it
                                ? Stream.of(it.guest)
                                : Stream.empty())
                    .findFirst())
        .orElse(null);
  }

  @Override
  public Simulation simulation() {
    return guest;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Classes.ClassBytes file = classes.find(name).orElse(null);
    if (file == null) {
      return classes.source.loadClass(name);
    }
    synchronized (this) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null
          ? loaded
          : defineClass(name, file.bytes(), 0, file.bytes().length, file.domain());
    }
  }
}

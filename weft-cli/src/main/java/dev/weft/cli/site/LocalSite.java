package dev.weft.cli.site;

import dev.weft.cli.host.Binding;
import dev.weft.cli.output.Console;
import dev.weft.cli.output.Pipe;
import dev.weft.cli.program.Program;
import java.io.StringWriter;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;
import java.util.OptionalInt;

/** The launcher's own machine. */
public final class LocalSite implements Site {
  private final Processes processes;
  private final Console console;

  public LocalSite(Processes processes, Console console) {
    this.processes = processes;
    this.console = console;
  }

  @Override
  public int count(Binding part) {
    return Processes.count(part);
  }

  @Override
  public void prepare(int job, Map<Integer, Program> programs, int ranksOnHost)
      throws InterruptedException {
    StringWriter messages = new StringWriter();
    try {
      processes.prepare(job, programs, ranksOnHost, messages);
    } finally {
      console.quote(messages.toString());
    }
  }

  /** Rank 0 reads the launcher's own descriptor, so no byte is copied, changed or read ahead. */
  @Override
  public void start(Launch launch) {
    Process process = processes.start(launch, Redirect.INHERIT);
    console.forward(
        launch.job(),
        launch.rank(),
        new Pipe(process, process.getInputStream()),
        new Pipe(process, process.getErrorStream()));
  }

  @Override
  public void kill(int process) {
    processes.kill(process);
  }

  @Override
  public void end(OptionalInt culprit) throws InterruptedException {
    processes.end(culprit);
  }
}

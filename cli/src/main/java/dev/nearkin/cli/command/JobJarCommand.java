package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.output.Printable;
import dev.nearkin.cli.runner.JobJar;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(description = "Write nearkin as one jar, for Flink's own client.")
final class JobJarCommand extends HelpOption implements Runnable {
  @Spec CommandSpec spec;

  @Option(names = "--to", paramLabel = "FILE", description = "Default: ./nearkin-job.jar")
  String target = "nearkin-job.jar";

  @Option(names = "--embeddings", description = "Include the embedding model.")
  boolean embeddings;

  @Override
  public void run() {
    long bytes = JobJar.write(Path.of(target), embeddings);
    PrintWriter out = spec.commandLine().getOut();
    out.println(Printable.line("Wrote " + target + " (" + Figures.bytes(bytes) + ")"));
    out.println(
        Printable.line(
            "Next: flink run -p 4 " + Printable.argument(target) + " run INPUT -w WORKSPACE"));
  }
}

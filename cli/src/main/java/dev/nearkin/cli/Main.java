package dev.nearkin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.cli.command.Commands;
import dev.nearkin.cli.output.StandardOutput;
import dev.nearkin.cli.runner.Logs;
import dev.nearkin.cli.runner.Runners;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** The {@code nearkin} command. */
public final class Main {
  private Main() {}

  /**
   * Calls exit, since a runner may leave threads behind, unless the JVM is that of Flink's client.
   */
  public static void main(String[] args) {
    Logs.disable();
    if (!Runners.inFlinkClient()) {
      MemoryWatch.start();
    }
    PrintWriter err =
        new PrintWriter(
            new OutputStreamWriter(new FileOutputStream(FileDescriptor.err), UTF_8), true);
    int status = run(args, StandardOutput.open(), err);
    if (!Runners.inFlinkClient()) {
      System.exit(status);
    }
    if (status != 0) {
      // Flink's client takes only an exception for a failure.
      throw new IllegalStateException("nearkin ended with status " + status + ", as told above.");
    }
  }

  /** Runs one command and returns its exit status: 0 done, 1 failed, 2 wrong usage or input. */
  public static int run(String[] args, PrintWriter out, PrintWriter err) {
    int status = 0;
    try {
      status = Commands.execute(args, out, err);
    } catch (RuntimeException | Error failure) {
      status = Failures.report(failure, err);
    }
    try {
      out.flush();
    } catch (RuntimeException failure) {
      status = status != 0 ? status : Failures.report(failure, err);
    }
    err.flush();
    return status;
  }
}

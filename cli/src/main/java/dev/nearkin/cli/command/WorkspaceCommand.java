package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.output.Printable;
import dev.nearkin.cli.runner.Runners;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.settings.Spelling;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** A command on a workspace. It takes Beam's options too, since remote storage needs them. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class WorkspaceCommand extends HelpOption implements Callable<Integer> {
  static final int DONE = 0;
  static final int FAILED = 1;

  private static final String DEFAULT_WORKSPACE = "nearkin-workspace";

  @Spec CommandSpec spec;

  @Option(
      names = {"-w", "--workspace"},
      paramLabel = "DIR",
      description = "The workspace. Default: ./" + DEFAULT_WORKSPACE)
  String folder = DEFAULT_WORKSPACE;

  @Unmatched List<String> beamArguments = new ArrayList<>();

  /** Does the command's work, and returns its exit status. */
  abstract int execute();

  @Override
  public final Integer call() {
    beamArguments.forEach(this::requireBeamOption);
    if (folder.isBlank()) {
      throw new UsageException("-w is empty. Name the workspace's folder.");
    }
    openStorage(folder);
    try {
      return execute();
    } catch (UsageException refusal) {
      throw refusal.withArguments(workspaceOption());
    }
  }

  final Workspace workspace() {
    return Workspace.at(folder);
  }

  /** Makes a path usable, by opening remote storage if it is there. */
  final void openStorage(String path) {
    if (Storage.isRemote(path)) {
      Runners.openStorage(path, beamArguments);
    }
  }

  final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  final PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** Prints a line of the result, which may hold users' text. */
  final void print(String line) {
    out().println(Printable.line(line));
  }

  /** Prints a line on standard error, after the result so far. */
  final void note(String line) {
    out().flush();
    err().println(Printable.line(line));
  }

  /** Reports how many removals the last change undid. */
  final void noteRestored(Snapshot state) {
    int undone = Removals.lapsedWith(state);
    if (undone > 0) {
      note(
          "Undid %s that no longer held. To see why: %s"
              .formatted(
                  Figures.count(undone, "removal"),
                  suggest("events --run " + state.manifest().run())));
    }
  }

  /** Warns that the last build of the passages or of the threads is older than something. */
  final void noteStale(String noun, String missed) {
    note(
        "Warning: the %s build is stale: it is older than %s. To build: %s"
            .formatted(noun, missed, suggest(noun + "s build")));
  }

  /** Who the ledger records for a change. */
  static String user() {
    return System.getProperty("user.name", "");
  }

  /** A command on this workspace, as the user can type it. */
  final String suggest(String command) {
    return "nearkin " + command + workspaceOption();
  }

  private String workspaceOption() {
    return folder.equals(DEFAULT_WORKSPACE) ? "" : " -w " + Printable.argument(folder);
  }

  private void requireBeamOption(String argument) {
    String help = "\nFor help: " + spec.qualifiedName() + " --help";
    if (!argument.startsWith("-")) {
      throw new UsageException("The argument \"" + argument + "\" is one too many." + help);
    }
    String name = argument.contains("=") ? argument.substring(0, argument.indexOf('=')) : argument;
    if (name.matches("--[a-z][A-Za-z0-9]*") && Runners.isBeamOption(name.substring(2))) {
      return;
    }
    String nearest = Spelling.nearest(name, spec.optionsMap().keySet());
    boolean near = Spelling.errors(name, nearest) <= name.length() / 3;
    throw new UsageException(
        "There is no option " + name + "." + (near ? " Did you mean " + nearest + "?" : "") + help);
  }
}

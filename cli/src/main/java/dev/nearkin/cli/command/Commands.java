package dev.nearkin.cli.command;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.settings.Spelling;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The list of commands. Only the one that is invoked is loaded, since each costs start-up time. */
public final class Commands {
  /** In the order of the help text. Each has a case in {@link #create}. */
  private static final List<String> NAMES =
      List.of(
          "run",
          "status",
          "results",
          "groups",
          "pairs",
          "explain",
          "passages",
          "overlap",
          "threads",
          "concepts",
          "labels",
          "rejects",
          "events",
          "custodians",
          "overlay",
          "dedup",
          "holds",
          "weights",
          "export",
          "resolve",
          "match",
          "delete",
          "generations",
          "config",
          "report",
          "serve",
          "tokens",
          "verify",
          "compact",
          "job-jar",
          "expansion-service",
          "job-server",
          "completion");

  private Commands() {}

  private static Object create(String name) {
    return switch (name) {
      case "run" -> SettingFlags.addTo(new RunCommand());
      case "status" -> new StatusCommand();
      case "results" -> new ResultsCommand();
      case "groups" -> new GroupsCommand();
      case "pairs" -> new PairsCommand();
      case "explain" -> new ExplainCommand();
      case "passages" -> PassagesCommand.create();
      case "overlap" -> OverlapCommand.create();
      case "threads" -> ThreadsCommand.create();
      case "concepts" -> ConceptsCommand.create();
      case "labels" -> new LabelsCommand();
      case "rejects" -> new RejectsCommand();
      case "events" -> new EventsCommand();
      case "custodians" -> new CustodiansCommand();
      case "overlay" -> new OverlayCommand();
      case "dedup" -> new DedupCommand();
      case "holds" -> new HoldsCommand();
      case "weights" -> new WeightsCommand();
      case "export" -> new ExportCommand();
      case "resolve" -> new ResolveCommand();
      case "match" -> MatchCommand.create();
      case "delete" -> new DeleteCommand();
      case "generations" -> new GenerationsCommand();
      case "config" -> new ConfigCommand();
      case "report" -> new ReportCommand();
      case "serve" -> new ServeCommand();
      case "tokens" -> new TokensCommand();
      case "verify" -> new VerifyCommand();
      case "compact" -> new CompactCommand();
      case "job-jar" -> new JobJarCommand();
      case "expansion-service" -> new ExpansionServiceCommand();
      case "job-server" -> new JobServerCommand();
      case "completion" -> new CompletionCommand(() -> withCommands(NAMES));
      default ->
          throw new UsageException(
              "There is no command \"%s\". Did you mean %s? To see them all: nearkin --help"
                  .formatted(name, Spelling.nearest(name, NAMES)));
    };
  }

  /** Runs a command line and returns its exit status. A failure is thrown, not printed. */
  public static int execute(String[] args, PrintWriter out, PrintWriter err) {
    // These spare picocli a search for Groovy, and loading converters that no option uses.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    List<String> words = commandFirst(args);
    boolean named = !words.isEmpty() && !words.get(0).startsWith("-");
    CommandLine root = withCommands(named ? words.subList(0, 1) : NAMES);
    root.setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(30);
    if (words.isEmpty()) {
      root.usage(err);
      return CommandLine.ExitCode.USAGE;
    }
    try {
      return new CommandLine.RunLast().execute(root.parseArgs(words.toArray(new String[0])));
    } catch (ParameterException e) {
      throw wrongUsage(e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private static CommandLine withCommands(List<String> names) {
    CommandLine root = new CommandLine(new Root());
    names.forEach(name -> root.addSubcommand(name, create(name)));
    Choices.register(root);
    return root;
  }

  /** Takes {@code help X} for {@code X --help}, and a workspace that comes before the command. */
  private static List<String> commandFirst(String[] args) {
    List<String> words = new ArrayList<>(List.of(args));
    String first = words.isEmpty() ? "" : words.get(0);
    if (first.equals("help")) {
      words.set(0, "--help");
      Collections.rotate(words, -1);
    } else if (first.equals("-w") || first.equals("--workspace")) {
      int end = words.contains("--") ? words.indexOf("--") : words.size();
      Collections.rotate(words.subList(0, end), -2);
    }
    return words;
  }

  private static UsageException wrongUsage(ParameterException failure) {
    CommandLine command = failure.getCommandLine();
    String message = String.valueOf(failure.getMessage());
    if (!command.getSubcommands().isEmpty() && command.getParent() != null) {
      String choices = String.join(", ", command.getSubcommands().keySet());
      message =
          failure instanceof UnmatchedArgumentException unknown
                  && !unknown.getUnmatched().get(0).startsWith("-")
              ? "\"" + unknown.getUnmatched().get(0) + "\" is not one of: " + choices
              : command.getCommandName() + " must be followed by one of: " + choices;
    }
    return new UsageException(
        message + "\nFor help: " + command.getCommandSpec().qualifiedName() + " --help", failure);
  }

  @Command(
      name = "nearkin",
      mixinStandardHelpOptions = true,
      versionProvider = Root.class,
      synopsisSubcommandLabel = "COMMAND",
      description = "Finds the duplicates in a collection of documents, and groups them.",
      footer = {"", "Start with: nearkin run FOLDER_OR_FILE", "More: nearkin COMMAND --help"})
  static final class Root implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Root.class.getPackage().getImplementationVersion();
      return new String[] {"nearkin " + (version == null ? "(not packaged)" : version)};
    }
  }
}

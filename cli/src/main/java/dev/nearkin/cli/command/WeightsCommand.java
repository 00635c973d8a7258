package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.Figures;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.ledger.Scope;
import dev.nearkin.pipelines.ledger.Weights;
import dev.nearkin.pipelines.read.fields.FieldLimits;
import dev.nearkin.pipelines.table.WeightRow;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Give documents an authority, which decides which duplicate is kept or shown.",
    subcommands = {
      WeightsCommand.SetWeight.class,
      WeightsCommand.Unset.class,
      WeightsCommand.ListWeights.class
    })
final class WeightsCommand extends HelpOption {

  @Command(
      name = "set",
      description = "Set a weight. It wins over the weight field and earlier ones.")
  static final class SetWeight extends WorkspaceCommand {
    @Parameters(
        index = "0",
        paramLabel = "WEIGHT",
        description = "A number. Without one, a document has 0.")
    String weight;

    @Parameters(index = "1..*", paramLabel = "ID", description = ScopeOptions.IDS)
    List<String> ids = new ArrayList<>();

    @Mixin ScopeOptions options;

    @Override
    int execute() {
      if (weight.length() > FieldLimits.SHORT_VALUE) {
        throw new UsageException(
            "A weight has at most "
                + FieldLimits.SHORT_VALUE
                + " characters. Give a number such as 2 or 0.5.");
      } else if (!weight.matches("[-+]?[0-9]*\\.?[0-9]+")) {
        throw new UsageException(
            "\""
                + weight
                + "\" is not a weight. Give a number first, such as 2 or 0.5, and then the ids.");
      }
      Snapshot base = workspace().latest();
      List<Scope> scopes = options.of(this, base, ids);
      Weights.set(base, user(), scopes, Double.valueOf(weight));
      print("Set the weight " + weight + " on " + describe(scopes) + ".");
      return DONE;
    }
  }

  @Command(name = "unset", description = "Take back weights, named as they were set.")
  static final class Unset extends WorkspaceCommand {
    @Parameters(paramLabel = "ID", description = ScopeOptions.IDS)
    List<String> ids = new ArrayList<>();

    @Mixin ScopeOptions options;

    @Override
    int execute() {
      Snapshot base = workspace().latest();
      List<Scope> scopes = options.of(this, base, ids);
      Weights.set(base, user(), scopes, null);
      print("No weight is set on " + describe(scopes) + " any more.");
      return DONE;
    }
  }

  @Command(name = "list", description = "List the weights that were set, the oldest first.")
  static final class ListWeights extends WorkspaceCommand {
    @Mixin FormatOption format;

    @Override
    int execute() {
      List<WeightRow> rows = Weights.of(workspace().latest()).all();
      new Columns<WeightRow>()
          .add("domain", WeightRow::domain)
          .add("id", WeightRow::id)
          .add("version", WeightRow::version)
          .add("prefix", WeightRow::prefix)
          .add("weight", WeightRow::weight)
          .add("user", WeightRow::user)
          .add("created", row -> row.created().toString())
          .print(format.format, out(), rows::forEach);
      return DONE;
    }
  }

  private static String describe(List<Scope> scopes) {
    return scopes.get(0)
        + (scopes.size() == 1 ? "" : " and " + Figures.count(scopes.size() - 1) + " more");
  }
}

package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.output.Listing;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.dedup.Dedup;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.ledger.Rules;
import dev.nearkin.pipelines.query.DocumentNames;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.RuleRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.standin.Reason;
import dev.nearkin.transforms.standin.StandInMatch;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Set duplicates aside, with an undo. Sources are never touched.",
    subcommands = {
      DedupCommand.Scan.class,
      DedupCommand.Apply.class,
      DedupFilesCommand.class,
      DedupCommand.ListRules.class,
      DedupShowCommand.class,
      DedupCommand.Provenance.class,
      DedupCommand.Rollback.class
    })
final class DedupCommand extends HelpOption {
  @Command(name = "scan", description = "Show what would be kept and removed, and why.")
  static final class Scan extends PlanCommand {
    @Override
    int execute() {
      return showPlan();
    }
  }

  @Command(name = "apply", description = "Mark the plan's removals in the ledger, as one rule.")
  static final class Apply extends PlanCommand {
    @Option(names = "--dry-run", description = "Only show the plan.")
    boolean dryRun;

    @Option(names = "--confirm", description = "Apply it.")
    boolean confirm;

    @Option(names = "--name", paramLabel = "NAME", description = "A name for the rule.")
    @Nullable String name;

    @Option(
        names = "--plan",
        paramLabel = "ID",
        description = "Apply it only if it is still the plan that scan showed with this id.")
    @Nullable String seen;

    @Override
    int execute() {
      if (dryRun == confirm) {
        throw new UsageException(
            "Nothing was done. Give either --dry-run, to see the plan, or --confirm, to apply it.");
      }
      if (dryRun) {
        return showPlan();
      }
      if (output.isFile()) {
        throw new UsageException(
            "Nothing was done. Only the plan can be written as Parquet: use --dry-run, or another --format.");
      }
      DedupRequest request = options.at(level, domain);
      options.warnOfStaleBuilds(this, level, domain);
      Dedup.Applied applied = new Dedup(workspace(), engine()).apply(request, seen, name, user());
      RuleRow rule = applied.rule();
      long count = applied.summary().removals();
      Consumer<String> say = output.isTable() ? this::print : this::note;
      if (!output.isTable()) {
        Listing listing =
            output
                .printed()
                .open(out(), "rule", "name", "removals", "diffs", "merges", "labels", "protected");
        listing.row(
            rule == null ? null : rule.id(),
            rule == null ? null : rule.name(),
            count,
            count,
            count,
            count,
            applied.summary().count(Reason.HELD));
        listing.finish();
      }
      say.accept(
          rule == null
              ? "There is nothing to remove, so no rule was made."
              : "Applied rule %s (%s): %s, %s, %s of provenance, %s"
                  .formatted(
                      rule.id(),
                      rule.name(),
                      Figures.count(count, "removal"),
                      Figures.count(count, "diff"),
                      Figures.count(count, "merge"),
                      Figures.count(count, "label")));
      explainKept(applied.summary(), say);
      if (rule != null) {
        say.accept("To write what is kept: " + suggest("export --to DIR"));
        say.accept("To undo: " + suggest("dedup rollback " + rule.id()));
      }
      return DONE;
    }
  }

  @Command(name = "list", description = "List the rules, with how many actions are still active.")
  static final class ListRules extends WorkspaceCommand {
    @Mixin FormatOption format;

    @Override
    int execute() {
      List<Rules.Standing> rules = Rules.list(workspace().latest());
      Listing listing =
          format.open(
              out(),
              "rule",
              "name",
              "actions",
              "active",
              "created",
              "user",
              "level",
              "domain",
              "lossless");
      for (Rules.Standing each : rules) {
        RuleRow rule = each.rule();
        listing.row(
            rule.id(),
            rule.name(),
            rule.actions(),
            each.active(),
            rule.created().toString(),
            rule.user(),
            rule.level(),
            rule.domain(),
            Boolean.TRUE.equals(rule.lossless()));
      }
      listing.finish();
      return DONE;
    }
  }

  @Command(name = "provenance", description = "List a document's source and those merged onto it.")
  static final class Provenance extends WorkspaceCommand {
    @Parameters(paramLabel = "ID", description = "An id, its start, or ID@VERSION.")
    String name;

    @Option(names = "--domain", paramLabel = "DOMAIN", description = "The document's domain.")
    @Nullable String domain;

    @Mixin FormatOption format;

    @Override
    int execute() {
      Snapshot state = workspace().latest();
      long ordinal = DocumentNames.one(Slice.of(state, domain), List.of(name)).get(0).ordinal();
      DocumentRow own =
          state.scan(Table.DOCUMENTS).within(ordinal, ordinal).toList(any -> true).get(0);
      Listing listing = format.open(out(), "domain", "id", "version", "source", "action", "score");
      listing.row(own.domain(), own.id(), own.version(), own.source(), null, null);
      for (RemovalRow row : Rules.mergedInto(state, ordinal)) {
        // With a score of 1, a part of this document would look like a copy of it.
        Double score =
            row.method().equals(StandInMatch.CONTAINED) ? null : Double.valueOf(row.score());
        listing.row(row.domain(), row.id(), row.version(), row.source(), row.action(), score);
      }
      listing.finish();
      return DONE;
    }
  }

  @Command(name = "rollback", description = "Undo a rule, or one of its actions.")
  static final class Rollback extends WorkspaceCommand {
    @Parameters(paramLabel = "RULE|ACTION", description = "A rule's id or name, or an action's id.")
    String name;

    @Override
    int execute() {
      Rules.Rollback done = Rules.rollBack(workspace().latest(), user(), name);
      print(
          done.undone() == 0
              ? "Nothing of " + name + " is active, so nothing was changed."
              : "Rolled back %s: undid %s, with their diffs, merges and labels."
                  .formatted(name, Figures.count(done.undone(), "removal")));
      if (done.attachments() > 0) {
        print(Figures.count(done.attachments(), "attachment") + " came back with their emails.");
      }
      return DONE;
    }
  }
}

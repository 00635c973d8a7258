package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.Figures;
import dev.nearkin.pipelines.concepts.query.Suggestions;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.labels.LabelFile;
import dev.nearkin.pipelines.labels.LabelHistory;
import dev.nearkin.pipelines.ledger.Label;
import dev.nearkin.pipelines.ledger.LabelChanges;
import dev.nearkin.pipelines.query.DocumentName;
import dev.nearkin.pipelines.query.DocumentNames;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.ConceptPairRow;
import dev.nearkin.pipelines.table.LabelRow;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Say which pairs are duplicates, and teach the concept model.",
    subcommands = {
      LabelsCommand.Add.class,
      LabelsCommand.ListLabels.class,
      LabelsCommand.Import.class,
      LabelsCommand.Suggest.class,
      LabelsCommand.Withdraw.class
    })
final class LabelsCommand extends HelpOption {
  /** A command on the active generation, perhaps of one domain. */
  abstract static class OfADomain extends WorkspaceCommand {
    @Option(names = "--domain", paramLabel = "DOMAIN", description = "Only this domain.")
    @Nullable String domain;

    final Slice slice() {
      return Slice.of(workspace().latest(), domain);
    }

    final LabelChanges changes(Slice slice) {
      return new LabelChanges(slice.state(), user());
    }

    final int remindToBuild() {
      note("The concept groups and the model follow at the next: " + suggest("concepts build"));
      return DONE;
    }
  }

  /** A command on two named documents. */
  abstract static class OfAPair extends OfADomain {
    @Parameters(index = "0", paramLabel = "A", description = "An id, its start, or ID@VERSION.")
    String nameA;

    @Parameters(index = "1", paramLabel = "B", description = "Another.")
    String nameB;

    abstract int execute(Slice slice, DocumentName a, DocumentName b);

    @Override
    final int execute() {
      Slice slice = slice();
      List<DocumentName> named = DocumentNames.one(slice, List.of(nameA, nameB));
      return execute(slice, named.get(0), named.get(1));
    }
  }

  @Command(name = "add", description = "Label a pair. It replaces an earlier label on that pair.")
  static final class Add extends OfAPair {
    @Option(
        names = "--label",
        required = true,
        paramLabel = "duplicate|same-concept|unrelated",
        description =
            "Whether one can stand in for the other, they only belong together, or neither.")
    String label;

    @Override
    int execute(Slice slice, DocumentName a, DocumentName b) {
      Label parsed = Label.parse(label);
      Snapshot after =
          changes(slice).add(List.of(new LabelChanges.Decision(a.ordinal(), b.ordinal(), parsed)));
      print("Labelled " + a.identity() + " and " + b.identity() + " as " + parsed.key() + ".");
      noteRestored(after);
      return remindToBuild();
    }
  }

  @Command(name = "withdraw", description = "Take back a pair's label. An earlier one holds again.")
  static final class Withdraw extends OfAPair {
    @Option(
        names = "--which",
        paramLabel = "latest|own|all",
        description = "The one that holds, your own latest, or every one. Default: latest")
    LabelChanges.Which which = LabelChanges.Which.LATEST;

    @Override
    int execute(Slice slice, DocumentName a, DocumentName b) {
      LabelChanges.Withdrawn done = changes(slice).withdraw(a.ordinal(), b.ordinal(), which);
      if (done.labels().isEmpty()) {
        print(
            "The pair has no label"
                + (done.holding().isEmpty() ? "" : " of yours")
                + ", so nothing was changed.");
        return DONE;
      }
      print("Withdrew the label on " + a.identity() + " and " + b.identity() + ":");
      done.labels().forEach(row -> print("  " + row.label() + ", by " + row.user()));
      done.holding()
          .ifPresent(
              row ->
                  print(
                      "Now this holds: %s, by %s. To clear it, add --which all."
                          .formatted(row.label(), row.user())));
      noteRestored(done.state());
      return remindToBuild();
    }
  }

  @Command(name = "import", description = "Add the labels in a file: all of them, or none.")
  static final class Import extends OfADomain {
    @Parameters(paramLabel = "FILE", description = "CSV or JSONL with the columns a, b and label.")
    String file;

    @Override
    int execute() {
      openStorage(file);
      Slice slice = slice();
      LabelFile read = LabelFile.read(slice, file);
      Snapshot after = changes(slice).add(read.decisions());
      print("Added " + Figures.count(read.decisions().size(), "label") + ".");
      if (read.blank() > 0) {
        note("Passed over " + Figures.count(read.blank(), "row") + " without a label.");
      }
      if (read.notInForce() > 0) {
        note(
            "Passed over %s whose state is not current. To add such a label, empty its state."
                .formatted(Figures.count(read.notInForce(), "row")));
      }
      if (read.decisions().isEmpty()) {
        return DONE;
      }
      noteRestored(after);
      return remindToBuild();
    }
  }

  @Command(name = "list", description = "List every label in the ledger, the oldest first.")
  static final class ListLabels extends OfADomain {
    private record Entry(LabelRow row, LabelHistory.Standing standing) {}

    @Mixin FormatOption format;

    @Override
    int execute() {
      Slice slice = slice();
      new Columns<Entry>()
          .add("domain", entry -> entry.row().domain())
          .add("a", entry -> entry.row().a())
          .add("a_version", entry -> entry.row().aVersion())
          .add("b", entry -> entry.row().b())
          .add("b_version", entry -> entry.row().bVersion())
          .add("label", entry -> entry.row().label())
          .add("state", entry -> entry.standing().key())
          .add("origin", entry -> entry.row().origin())
          .add("user", entry -> entry.row().user())
          .add("created", entry -> entry.row().created().toString())
          .print(
              format.format,
              out(),
              row ->
                  LabelHistory.forEach(
                      slice, (label, standing) -> row.accept(new Entry(label, standing))));
      return DONE;
    }
  }

  @Command(
      name = "suggest",
      description = "List the pairs whose labels would teach the model most.")
  static final class Suggest extends OfADomain {
    private static final int MOST = 1000;

    @Mixin FormatOption format;

    @Option(names = "--count", paramLabel = "N", description = "How many. Default: 20")
    int count = 20;

    @Override
    int execute() {
      if (count < 1 || count > MOST) {
        throw new UsageException(
            "--count must be from 1 to " + MOST + ", but it is " + count + ".");
      }
      List<ConceptPairRow> pairs = Suggestions.of(slice(), count);
      new Columns<ConceptPairRow>()
          .add("domain", ConceptPairRow::domain)
          .add("a", ConceptPairRow::a)
          .add("a_version", ConceptPairRow::aVersion)
          .add("b", ConceptPairRow::b)
          .add("b_version", ConceptPairRow::bVersion)
          .add("posterior", ConceptPairRow::posterior)
          .add("jaccard", ConceptPairRow::jaccard)
          .add("cosine", ConceptPairRow::cosine)
          .print(format.format, out(), pairs::forEach);
      if (format.isTable() && !pairs.isEmpty()) {
        note("To answer: " + suggest("labels add A B --label duplicate|same-concept|unrelated"));
      }
      return DONE;
    }
  }
}

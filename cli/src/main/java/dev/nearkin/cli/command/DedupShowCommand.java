package dev.nearkin.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.DiffText;
import dev.nearkin.cli.output.Listing;
import dev.nearkin.cli.output.Printable;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.ledger.Rules;
import dev.nearkin.pipelines.query.StoredDocument;
import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.RuleRow;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.text.TextPatch;
import dev.nearkin.transforms.internal.text.WordDiff;
import dev.nearkin.transforms.model.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "List the actions of a rule, or show one with its diff.")
final class DedupShowCommand extends WorkspaceCommand {
  @Parameters(paramLabel = "RULE|ACTION", description = "A rule's id or name, or an action's id.")
  String name;

  @Option(
      names = "--text",
      description = "Print an action's removed text, from its stand-in and diff.")
  boolean text;

  @Mixin FormatOption format;

  @Override
  int execute() {
    Snapshot state = workspace().latest();
    RuleRow rule = Rules.find(state, name);
    if (!Rules.isAction(name)) {
      if (text) {
        throw new UsageException(
            "--text is for one action. To see their ids: " + suggest("dedup show " + rule.id()));
      }
      list(action -> Rules.forEachAction(state, name, action));
      return DONE;
    }
    List<RemovalRow> found = new ArrayList<>();
    Rules.forEachAction(state, name, found::add);
    RemovalRow action = found.get(0);
    if (!text) {
      list(found::forEach);
    }
    if (text || (format.isTable() && action.isActive())) {
      showTexts(state, action);
    }
    return DONE;
  }

  private void list(Consumer<Consumer<RemovalRow>> actions) {
    new Columns<RemovalRow>()
        .add("action", RemovalRow::action)
        .add("state", RemovalRow::state)
        .addDocument(RemovalRow::identity)
        .add("stand_in", RemovalRow::standIn)
        .add("stand_in_version", RemovalRow::standInVersion)
        .add("method", RemovalRow::method)
        .add("score", RemovalRow::score)
        .add("conflict", RemovalRow::conflict)
        .add("source", RemovalRow::source)
        .add("cause", RemovalRow::cause)
        .print(format.format, out(), actions);
  }

  private void showTexts(Snapshot state, RemovalRow action) {
    TextPatch patch =
        Rules.diffOf(state, action)
            .orElseThrow(
                () -> new UsageException(name + " has no diff any more: " + action.cause() + "."));
    long ordinal = action.standInOrdinal();
    Document standIn =
        requireNonNull(StoredDocument.fetch(state, List.of(ordinal)).get(ordinal)).document();
    String removed = new String(patch.applyTo(standIn.utf8()), UTF_8);
    if (!format.isTable()) {
      Listing listing = format.open(out(), "action", "text");
      listing.row(action.action(), removed);
      listing.finish();
    } else if (text) {
      out().println(Printable.lines(removed));
    } else if (patch.starts().isEmpty()) {
      print("");
      print("The two texts are the same.");
    } else {
      print("");
      print("Differences, as [-only in the stand-in-] and {+only in the removed text+}:");
      print("");
      out().println(DiffText.excerpts(WordDiff.withMoves(standIn.text(), removed)));
    }
  }
}

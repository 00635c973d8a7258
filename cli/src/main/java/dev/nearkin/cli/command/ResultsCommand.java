package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.pipelines.query.DocumentResult;
import dev.nearkin.pipelines.query.Results;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.transforms.model.Status;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "List each document with its groups and pivots, in encounter order.")
final class ResultsCommand extends WorkspaceCommand {
  @Mixin TableOutput output;
  @Mixin SliceOptions options;

  @Option(
      names = "--status",
      paramLabel = "STATUS",
      description = "Only the documents with this status, such as unreadable or no_text.")
  @Nullable Status status;

  @Override
  int execute() {
    Slice slice = options.of(workspace());
    output.prepare(this);
    Columns<DocumentResult> columns =
        new Columns<DocumentResult>()
            .addDocument(result -> result.groups().identity())
            .add("source", DocumentResult::source)
            .add("status", result -> result.groups().status());
    // The groups would push the reason for a status off the screen.
    if (!output.isTable() || status == null || status == Status.OK) {
      addGroups(columns);
    }
    output.write(
        this, columns.add("detail", DocumentResult::unreadable), row -> forEach(slice, row));
    return DONE;
  }

  private static void addGroups(Columns<DocumentResult> columns) {
    columns
        .add("tokens", Integer.class, result -> result.groups().tokens())
        .add("exact_group", result -> result.groups().exactGroup())
        .add("exact_pivot", result -> result.groups().exactPivot())
        .add("exact_pivot_version", result -> result.groups().exactPivotVersion())
        .add("text_group", result -> result.groups().textGroup())
        .add("text_pivot", result -> result.groups().textPivot())
        .add("text_pivot_version", result -> result.groups().textPivotVersion())
        .add("near_group", result -> result.groups().nearGroup())
        .add("near_pivot", result -> result.groups().nearPivot())
        .add("near_pivot_version", result -> result.groups().nearPivotVersion())
        .add("near_size", Integer.class, result -> result.groups().nearSize())
        .add("pivot_similarity", Double.class, result -> result.groups().pivotSimilarity())
        .add("conflict", Boolean.class, result -> result.groups().nearConflict())
        .add("concept_group", DocumentResult::conceptGroup)
        .add("removed", Boolean.class, DocumentResult::removed)
        .add("stand_in", result -> result.standIn() == null ? null : result.standIn().id())
        .add(
            "stand_in_version",
            result -> result.standIn() == null ? null : result.standIn().version());
  }

  private void forEach(Slice slice, Consumer<DocumentResult> action) {
    Results.forEach(
        slice,
        result -> {
          if (status == null || status.key().equals(result.groups().status())) {
            action.accept(result);
          }
        });
  }
}

package dev.nearkin.pipelines.query;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.settings.PassageSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.CoverageRow;
import dev.nearkin.pipelines.table.PassageBuildRow;
import dev.nearkin.pipelines.table.PassageRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * A generation's last passage build. What it says of a document that has been deleted or replaced
 * since is left out.
 */
public record PassageBuild(Slice slice, PassageBuildRow row) {
  private static final int TEXTS_AT_ONCE = 1_000;

  /** A repeated passage as its first document writes it. */
  public record Quoted(PassageRow row, DocumentId first, String text) {}

  /** Nothing before the first build. */
  public static Optional<PassageBuild> of(Slice slice) {
    return slice.scan(Table.PASSAGE_BUILDS, PassageBuildRow.class).toList(row -> true).stream()
        .findAny()
        .map(row -> new PassageBuild(slice, row));
  }

  /** Refuses a generation without a build. */
  public static PassageBuild require(Slice slice) {
    return of(slice)
        .orElseThrow(
            () ->
                new UsageException(
                    "This generation has no passage build. To make one for the active generation: "
                        + slice.state().workspace().command("passages", "build")));
  }

  /** Whether no run has followed it. */
  public boolean hasEveryRun() {
    return row.run() == slice.state().manifest().run();
  }

  /** Whether no setting that decides it has changed since. */
  public boolean hasSettings() {
    Settings inForce = Settings.of(slice.state().manifest(), slice.generation());
    return row.settings().equals(new PassageSettings(inForce).deciding());
  }

  /** The contained documents of the slice, in encounter order. */
  public void forEachContained(Consumer<CoverageRow> action) {
    LongPredicate outdated = slice.changedAfter(row.run());
    slice
        .scan(Table.COVERAGES, CoverageRow.class)
        .forEach(
            each ->
                slice.includes(each.domain())
                    && !outdated.test(each.ordinal())
                    && !outdated.test(each.containerOrdinal()),
            action);
  }

  /** The slice's repeated passages: those in most documents first, and then the longest. */
  public void forEachRepeated(long most, Consumer<Quoted> action) {
    LongPredicate outdated = slice.changedAfter(row.run());
    List<PassageRow> rows =
        slice
            .scan(Table.PASSAGES, PassageRow.class)
            .toList(each -> slice.includes(each.domain()) && !outdated.test(each.firstOrdinal()))
            .stream()
            .sorted(
                Comparator.comparingLong(PassageRow::documents)
                    .thenComparingInt(PassageRow::tokens)
                    .reversed())
            .limit(most)
            .toList();
    for (int from = 0; from < rows.size(); from += TEXTS_AT_ONCE) {
      List<PassageRow> some = rows.subList(from, Math.min(rows.size(), from + TEXTS_AT_ONCE));
      Map<Long, StoredDocument> firsts =
          StoredDocument.fetch(slice.state(), some.stream().map(PassageRow::firstOrdinal).toList());
      for (PassageRow each : some) {
        Document first = requireNonNull(firsts.get(each.firstOrdinal())).document();
        String text = first.text();
        int start = text.offsetByCodePoints(0, each.start());
        int end = text.offsetByCodePoints(start, each.end() - each.start());
        action.accept(new Quoted(each, first.id(), text.substring(start, end)));
      }
    }
  }
}

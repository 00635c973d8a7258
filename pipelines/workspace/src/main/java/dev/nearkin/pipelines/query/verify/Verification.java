package dev.nearkin.pipelines.query.verify;

import dev.nearkin.pipelines.ledger.RemovalAudit;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.workspace.Generation;
import dev.nearkin.pipelines.workspace.LostChanges;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Runs every check. To add one, name it in one of the lists below. */
public final class Verification {
  private static final Check<Snapshot> OF_THE_FILES =
      new Check<>("every file has its size and checksum", Verification::checkFiles);
  private static final List<Check<Snapshot>> OF_THE_WORKSPACE =
      List.of(
          new Check<>("each live document is stored once, with a text of its own", TextCheck::run),
          new Check<>(
              "each removed document may be removed, and has a live, kept stand-in that matches it and that its readers can read",
              Verification::checkRemovals),
          new Check<>(
              "each email that need not be read is a copy, or is covered by an inclusive one",
              ThreadCheck::run));
  private static final List<Check<LiveResults>> OF_A_GENERATION =
      List.of(
          new Check<>("each live document has one result and one signature", CoverageCheck::run),
          new Check<>(
              "a group's members agree on its id, size and pivot, which is a live member",
              GroupCheck::run),
          new Check<>(
              "equal digests share a group, and no other document is in it by mistake",
              DigestCheck::run),
          new Check<>(
              "each live edge joins live documents of one domain and reaches its threshold",
              EdgeCheck::run),
          new Check<>(
              "each group is connected by live edges that are not bridges", ConnectionCheck::run),
          new Check<>(
              "each concept group has its size and its pivot, and holds whole near groups",
              ConceptCheck::run),
          new Check<>("the stored counts are right", CountCheck::run));

  private static final int MOST_SHOWN = 10;

  /**
   * What one check found.
   *
   * @param examples the first of the faults
   */
  public record Verdict(String promise, long faults, List<String> examples) {}

  /**
   * Something that holds in every sound workspace or generation.
   *
   * @param run reports each fault, as a sentence that says where it is
   */
  private record Check<T>(String promise, BiConsumer<T, Consumer<String>> run) {}

  private Verification() {}

  /** The verdict of each check. If a file is damaged, that is the only one. */
  public static List<Verdict> of(Snapshot state) {
    List<Verdict> verdicts = new ArrayList<>();
    verdicts.add(runCheck("", OF_THE_FILES, state));
    if (verdicts.get(0).faults() > 0) {
      return verdicts;
    }
    OF_THE_WORKSPACE.forEach(check -> verdicts.add(runCheck("", check, state)));
    List<Generation> generations = state.manifest().generations();
    for (Generation generation : generations) {
      LiveResults live = new LiveResults(new Slice(state, generation.number(), null));
      String where = generations.size() > 1 ? "generation " + generation.number() + ": " : "";
      OF_A_GENERATION.forEach(check -> verdicts.add(runCheck(where, check, live)));
    }
    return verdicts;
  }

  private static <T> Verdict runCheck(String where, Check<T> check, T subject) {
    long[] faults = {0};
    List<String> examples = new ArrayList<>();
    check.run.accept(
        subject,
        fault -> {
          if (++faults[0] <= MOST_SHOWN) {
            examples.add(fault);
          }
        });
    return new Verdict(where + check.promise, faults[0], examples);
  }

  private static void checkFiles(Snapshot state, Consumer<String> fault) {
    LostChanges.find(state)
        .ifPresentOrElse(
            fault,
            () ->
                state.manifest().files().forEach(file -> state.findDamage(file).ifPresent(fault)));
  }

  /** Checks each against the documents, holds and labels, and compares its two texts again. */
  private static void checkRemovals(Snapshot state, Consumer<String> fault) {
    RemovalAudit.all(
        state,
        (row, why) ->
            fault.accept(
                "\"%s\" is removed in favour of \"%s\", but %s. To undo that: %s"
                    .formatted(
                        row.identity(),
                        row.standInIdentity(),
                        why,
                        state.workspace().command("dedup", "rollback", row.action()))));
  }
}

package dev.nearkin.pipelines.ledger;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.table.DiffRow;
import dev.nearkin.pipelines.table.LabelRow;
import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.RuleRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.pipelines.workspace.TableWriter;
import dev.nearkin.transforms.internal.text.TextPatch;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The rules that dedup has applied, and their actions.
 *
 * <p>Each action also records a label of origin {@code dedup}, which decides nothing.
 */
public final class Rules {
  private static final Pattern ACTION = Pattern.compile("r[0-9]{1,9}-[0-9a-f]{16}");

  /**
   * A rule as it stands now.
   *
   * @param active how many of its actions are still in force
   */
  public record Standing(RuleRow rule, long active) {}

  /**
   * What a rollback did.
   *
   * @param undone 0 if nothing was in force, and so nothing was committed
   * @param attachments how many other removals ended, because their emails came back
   */
  public record Rollback(Snapshot state, long undone, long attachments) {}

  private Rules() {}

  /** The oldest first. */
  public static List<Standing> list(Snapshot state) {
    Map<Long, Long> active = new HashMap<>();
    try (Removals removals = Removals.scan(state)) {
      for (Removals.Mark mark = removals.next(); mark != null; mark = removals.next()) {
        active.merge(mark.rule(), 1L, Long::sum);
      }
    }
    return state.scan(Table.RULES).toList(any -> true).stream()
        .map(rule -> new Standing(rule, active.getOrDefault(rule.rule(), 0L)))
        .toList();
  }

  /** Whether a name has the form of an action's id. */
  public static boolean isAction(String name) {
    return ACTION.matcher(name).matches();
  }

  /** The rule with this id or name, or that of the action with this id. */
  public static RuleRow find(Snapshot state, String name) {
    String id = isAction(name) ? name.substring(0, name.indexOf('-')) : name;
    return state.scan(Table.RULES).toList(rule -> isCalled(rule, id)).stream()
        .findFirst()
        .orElseThrow(
            () ->
                new UsageException(
                    "There is no rule \"" + id + "\".", "To see them: nearkin dedup list"));
  }

  /** Refuses a name that would not lead to one rule. */
  public static void checkNewName(Snapshot state, String name) {
    if (name.isBlank() || name.matches("r?[0-9]+") || isAction(name)) {
      throw new UsageException(
          "\""
              + name
              + "\" is empty or looks like an id. Give the rule a name such as q3-cleanup.");
    }
    if (!state.scan(Table.RULES).toList(rule -> isCalled(rule, name)).isEmpty()) {
      throw new UsageException(
          "There is a rule named \"" + name + "\" already. Choose another name.");
    }
  }

  /**
   * The actions of a rule, or the one with this id, in encounter order and whatever their state.
   */
  public static void forEachAction(Snapshot state, String name, Consumer<RemovalRow> action) {
    if (state.scan(Table.REMOVALS).forEach(actionsOf(state, name), action) == 0) {
      throw new UsageException(
          "There is no action \"%s\".".formatted(name),
          "To see them: nearkin dedup show " + find(state, name).id());
    }
  }

  /** The removals in force that a document stands in for: the provenance merged onto it. */
  public static List<RemovalRow> mergedInto(Snapshot state, long ordinal) {
    return state
        .scan(Table.REMOVALS)
        .toList(row -> row.isActive() && row.standInOrdinal() == ordinal);
  }

  /** From the stand-in's text to the removed one. Only an action in force has one. */
  public static Optional<TextPatch> diffOf(Snapshot state, RemovalRow action) {
    return state
        .scan(Table.DIFFS)
        .within(action.firstOrdinal(), action.firstOrdinal())
        .toList(row -> action.isActive() && row.rule() == action.rule())
        .stream()
        .findFirst()
        .map(row -> new TextPatch(row.starts(), row.lengths(), row.insertions()));
  }

  /**
   * Undoes a rule or one action, with its diff, provenance and label. A second time is harmless.
   */
  public static Rollback rollBack(Snapshot base, String user, String name) {
    long[] active = {0};
    forEachAction(base, name, row -> active[0] += row.isActive() ? 1 : 0);
    if (active[0] == 0) {
      return new Rollback(base, 0, 0);
    }
    Snapshot next = Restoration.rollBack(base, user, actionsOf(base, name));
    return new Rollback(next, active[0], Removals.lapsedWith(next));
  }

  /** Adds a rule to a change that has written its removals, with dedup's label for each. */
  public static Draft record(Snapshot base, Draft draft, RuleRow rule) {
    Manifest next = draft.build();
    List<TableFile> written = new ArrayList<>(next.filesOf(Table.REMOVALS, 0));
    written.removeIf(file -> file.change() != next.number());
    for (TableFile file : written) {
      List<LabelRow> labels = new ArrayList<>();
      base.scan(Table.REMOVALS, List.of(file), RemovalRow.class)
          .forEach(row -> labels.add(labelOf(row, next.change())));
      Labels.append(base, draft, labels);
    }
    return LedgerWriter.add(base, draft, Table.RULES, List.of(rule));
  }

  /**
   * Rewrites the diffs without those of ended actions. A diff that quotes a deleted or replaced
   * text is among them, since its action ended with that change.
   */
  public static Draft eraseEndedDiffs(Snapshot base, Draft draft) {
    if (base.manifest().filesOf(Table.DIFFS, 0).isEmpty()) {
      return draft;
    }
    Long2LongMap rulesInForce = new Long2LongOpenHashMap();
    RemovalAudit.inBatches(
        base,
        RemovalRow::isActive,
        batch -> batch.forEach(row -> rulesInForce.put(row.firstOrdinal(), row.rule())));
    try (TableWriter<DiffRow> writer =
        base.workspace().write(Table.DIFFS, 0, base.manifest().number() + 1)) {
      base.scan(Table.DIFFS)
          .forEach(row -> rulesInForce.get(row.firstOrdinal()) == row.rule(), writer::write);
      return draft
          .withoutFiles(file -> file.table().equals(Table.DIFFS.name()))
          .withFiles(List.of(writer.finish()));
    }
  }

  static LabelRow labelOf(RemovalRow row, Change by) {
    return new LabelRow(
        0,
        Instant.parse(by.time()),
        by.user(),
        LabelOrigin.DEDUP.key(),
        Label.DUPLICATE.key(),
        false,
        row.domain(),
        row.standIn(),
        row.standInVersion(),
        row.standInTextHash(),
        row.standInSourceDigest(),
        row.id(),
        row.version(),
        row.textHash(),
        row.sourceDigest(),
        null);
  }

  private static Predicate<RemovalRow> actionsOf(Snapshot state, String name) {
    long rule = find(state, name).rule();
    boolean one = isAction(name);
    return row -> row.rule() == rule && (!one || row.action().equals(name));
  }

  private static boolean isCalled(RuleRow rule, String name) {
    return rule.id().equals(name) || rule.id().equals("r" + name) || rule.name().equals(name);
  }
}

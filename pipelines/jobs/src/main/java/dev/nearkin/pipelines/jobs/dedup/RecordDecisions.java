package dev.nearkin.pipelines.jobs.dedup;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.jobs.tables.CountsBuilder;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.jobs.tables.TableSink;
import dev.nearkin.pipelines.table.DiffRow;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.PlanRow;
import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.transforms.internal.shuffle.Scatter;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.text.TextPatch;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.standin.Attachments;
import dev.nearkin.transforms.standin.Decision;
import dev.nearkin.transforms.standin.DedupDocument;
import dev.nearkin.transforms.standin.Reason;
import dev.nearkin.transforms.standin.StandInMatch;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Counts decisions, and turns them into the rows of a plan, or into the actions of a rule. */
final class RecordDecisions implements Scatter<Decision, TableSink.Entry> {
  /** In place of a rule's number, for a plan that is only shown. */
  static final long NO_RULE = 0;

  private static final long serialVersionUID = 1L;
  private static final int HELD_NAMED = 20;

  private final TableSink sink;
  private final long rule;
  private transient @Nullable CountsBuilder counts;
  private transient @Nullable TreeSet<String> held;

  RecordDecisions(TableSink sink, long rule) {
    this.sink = sink;
    this.rule = rule;
  }

  @Override
  public void startBundle() {
    counts = new CountsBuilder();
    held = new TreeSet<>();
  }

  @Override
  public void write(Decision decision, ShardWriter<TableSink.Entry> out) {
    DedupRow member = DedupRow.of(decision.member());
    count(decision, member.row());
    if (rule == NO_RULE) {
      sink.add(Table.PLANS, decision.member().group(), planRow(decision, member), out);
    } else if (decision.removes()) {
      long ordinal = member.row().ordinal();
      TextPatch patch = decision.patch();
      sink.add(Table.REMOVALS, ordinal, removal(decision, member.row()), out);
      sink.add(
          Table.DIFFS,
          ordinal,
          new DiffRow(ordinal, rule, patch.starts(), patch.lengths(), patch.insertions()),
          out);
    }
  }

  @Override
  public void finishBundle(ShardWriter<TableSink.Entry> out) {
    List<String> names = List.copyOf(requireNonNull(held));
    sink.add(new StepReport(List.of(), requireNonNull(counts).counts(), Counts.NONE, names), out);
  }

  private void count(Decision decision, DocumentRow row) {
    Reason reason = decision.match().reason();
    requireNonNull(counts).add(PlanSummary.countOf(reason), 1);
    if (decision.removes()) {
      counts.add(PlanSummary.BYTES, row.bytesInATotal());
      counts.add(PlanSummary.CHECKSUM, hash(row, DedupRow.of(decision.anchor()).row()));
      counts.add(PlanSummary.LOSSY, decision.lost().isEmpty() ? 0 : 1);
    } else if (reason == Reason.HELD) {
      requireNonNull(held)
          .add(row.identity() + (row.domain().isEmpty() ? "" : " in " + row.domain()));
      if (held.size() > HELD_NAMED) {
        held.pollLast();
      }
    }
  }

  /** It has 40 bits, so that a sum of millions stays a positive count. */
  private static long hash(DocumentRow... documents) {
    long hash = 0;
    for (DocumentRow each : documents) {
      hash = HashCommon.murmurHash3(hash + each.identity().key());
      hash = HashCommon.murmurHash3(hash + each.textHash());
      hash = HashCommon.murmurHash3(hash + Arrays.hashCode(each.sourceDigest()));
    }
    return hash >>> 24;
  }

  private static PlanRow planRow(Decision decision, DedupRow stored) {
    DedupDocument member = decision.member();
    DocumentRow row = stored.row();
    DocumentId anchor = decision.anchor().document().id();
    StandInMatch match = decision.match();
    return new PlanRow(
        member.group(),
        row.ordinal(),
        stored.group(),
        row.domain(),
        row.id(),
        row.version(),
        anchor.id(),
        anchor.version(),
        member.weight(),
        requireNonNull(member.quality()),
        match.score(),
        match.method(),
        match.conflict(),
        row.signed(),
        decision.removes(),
        match.reason().key(),
        decision.lost(),
        row.bytes());
  }

  private RemovalRow removal(Decision decision, DocumentRow row) {
    DocumentRow anchor = DedupRow.of(decision.anchor()).row();
    DocumentId email = Attachments.emailOf(decision.member().document());
    StandInMatch match = decision.match();
    return new RemovalRow(
        row.ordinal(),
        rule,
        RemovalRow.ACTIVE,
        row.ordinal(),
        row.domain(),
        row.id(),
        row.version(),
        row.source(),
        row.textHash(),
        row.sourceDigest(),
        anchor.ordinal(),
        anchor.id(),
        anchor.version(),
        anchor.textHash(),
        anchor.sourceDigest(),
        row.kinshipWith(anchor),
        email == null ? null : email.id(),
        decision.member().attachments(),
        match.method(),
        match.score(),
        match.conflict(),
        null,
        null,
        null);
  }
}

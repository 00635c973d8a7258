package dev.nearkin.transforms;

import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Result;
import dev.nearkin.transforms.rows.NumberedRows;
import dev.nearkin.transforms.rows.RowFields;
import dev.nearkin.transforms.rows.RowFields.Role;
import dev.nearkin.transforms.standin.LabelIndex;
import dev.nearkin.transforms.standin.PlanPolicy;
import dev.nearkin.transforms.standin.PosteriorModel;
import dev.nearkin.transforms.standin.StandInRules;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/**
 * Removes the copies among rows of any schema, by the rules of {@code nearkin dedup}. A row goes
 * only for a kept one that it matches directly and whose facts it does not contradict, so the far
 * ends of a chain both stay. Two rows may have one identity only if they have one text. One group's
 * rows must fit in a worker's memory.
 *
 * <pre>{@code
 * PCollection<Row> kept =
 *     pages.apply(RemoveDuplicates.with(Profile.web()).idField("url").textField("body")).kept();
 * }</pre>
 */
public final class RemoveDuplicates extends PTransform<PCollection<?>, KeptAndRemoved> {
  private static final long serialVersionUID = 1L;

  private final StandInRules rules;
  private final RowFields fields;
  private final boolean lossless;

  private RemoveDuplicates(StandInRules rules, RowFields fields, boolean lossless) {
    this.rules = rules;
    this.fields = fields;
    this.lossless = lossless;
  }

  /** Removes what matches at {@code near} by this profile. */
  public static RemoveDuplicates with(Profile profile) {
    return new RemoveDuplicates(
        new StandInRules(profile, Level.NEAR, 0, false), RowFields.defaults(), false);
  }

  /** Names the field of the id, {@code id} by default. Like any, it may be a dotted path. */
  public RemoveDuplicates idField(String name) {
    return with(Role.ID, name);
  }

  /** Names the field of the text, {@code text} by default. */
  public RemoveDuplicates textField(String name) {
    return with(Role.TEXT, name);
  }

  /** Names the field of the domain. Rows of two domains are never compared. */
  public RemoveDuplicates domainField(String name) {
    return with(Role.DOMAIN, name);
  }

  /** Names the field that tells rows of one id apart. */
  public RemoveDuplicates versionField(String name) {
    return with(Role.VERSION, name);
  }

  /**
   * Names a number that differs in each row; of equally good rows the lowest is kept. Without it,
   * the choice is arbitrary but the same in every run.
   */
  public RemoveDuplicates orderField(String name) {
    return with(Role.ORDER, name);
  }

  /** Names the field of a weight. The row with the highest is kept. */
  public RemoveDuplicates weightField(String name) {
    return with(Role.WEIGHT, name);
  }

  /** Names the field of a quality from 0 to 1. Without it, quality is measured on the text. */
  public RemoveDuplicates qualityField(String name) {
    return with(Role.QUALITY, name);
  }

  /** Names the field that puts a row under hold, {@code hold} by default. Such a row stays. */
  public RemoveDuplicates holdField(String name) {
    return with(Role.HOLD, name);
  }

  /** Names the field that marks a row as signed, {@code signed} by default. Such a row stays. */
  public RemoveDuplicates signedField(String name) {
    return with(Role.SIGNED, name);
  }

  /**
   * Names the field of those who may read a row, {@code readers} by default; null is everyone. A
   * row goes only if all of them may read its stand-in.
   */
  public RemoveDuplicates readersField(String name) {
    return with(Role.READERS, name);
  }

  /**
   * Removes only what matches at this level or a stricter one.
   *
   * @throws IllegalArgumentException unless it is one of {@link Level#VERIFIED}, and switched on
   */
  public RemoveDuplicates atLevel(Level level) {
    if (!Level.VERIFIED.contains(level) || !rules.profile().hasLevel(level)) {
      throw new IllegalArgumentException(
          "the level must be exact, text or near, and on in the profile, but it is " + level.key());
    }
    return new RemoveDuplicates(
        new StandInRules(rules.profile(), level, 0, rules.allowConflicts()), fields, lossless);
  }

  /** Removes a row only if its stand-in has every sentence of its text. */
  public RemoveDuplicates lossless() {
    return new RemoveDuplicates(rules, fields, true);
  }

  /** Also removes a row whose numbers, dates or negations differ from its stand-in's. */
  public RemoveDuplicates allowingConflicts() {
    return new RemoveDuplicates(
        new StandInRules(rules.profile(), rules.level(), 0, true), fields, lossless);
  }

  @Override
  public KeptAndRemoved expand(PCollection<?> input) {
    if (!input.hasSchema()) {
      throw new IllegalArgumentException(
          "RemoveDuplicates needs elements with a schema, unlike those of " + input.getName());
    }
    RowFields named = fields.withProtectionsOf(input.getSchema()).in(input.getSchema());
    NumberedRows numbering = new NumberedRows(named, RowCoder.of(input.getSchema()));
    PCollection<KV<Long, Row>> rows = numbering.of(input);
    PCollection<Result> results =
        Step.select(
                "Documents",
                rows,
                CodecCoder.of(Document.class, Document.CODEC),
                row -> named.document(row.getValue()).withOrdinal(row.getKey()))
            .apply(FindDuplicates.with(rules.profile()))
            .results();
    PlanPolicy policy =
        new PlanPolicy(
            rules,
            lossless,
            PlanPolicy.USUAL_QUALITY_MARGIN,
            new LabelIndex(),
            PosteriorModel.NONE,
            false);
    return new RowPlan(policy, numbering).decide(rows, results);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    rules.profile().display(builder);
    builder
        .add(DisplayData.item("level", rules.level().key()).withLabel("Level"))
        .add(DisplayData.item("lossless", lossless).withLabel("Lossless"))
        .add(DisplayData.item("fields", fields.toString()).withLabel("Fields"));
  }

  private RemoveDuplicates with(Role role, String name) {
    return new RemoveDuplicates(rules, fields.with(role, name), lossless);
  }
}

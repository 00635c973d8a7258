package dev.nearkin.pipelines.parquetio;

import dev.nearkin.pipelines.table.OutputRows;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.SignatureRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Result;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.beam.sdk.coders.Coder;

/** A result is its row of the results table, joined with its row of the signatures table. */
final class ResultLayout implements FileLayout<Result> {
  private static final long serialVersionUID = 1L;

  private static final GenericRows<ResultRow> RESULTS =
      new GenericRows<>(Table.RESULTS, ResultRow.EMPTY);
  private static final GenericRows<SignatureRow> SIGNATURES =
      new GenericRows<>(Table.SIGNATURES, SignatureRow.EMPTY);

  /** A fingerprint does not say which release made it, so this column could be wrong. */
  private static final String LEFT_OUT = "facts_version";

  private static final Schema.Field PROFILE =
      new Schema.Field("profile_digest", Schema.create(Schema.Type.LONG), "A hash of the profile.");

  private static final Schema SCHEMA =
      FileLayout.extend(
          RESULTS.schema(),
          "StoredResult",
          "A document's group at each level, and its fingerprint.",
          Stream.concat(
                  SIGNATURES.schema().getFields().stream()
                      .filter(column -> RESULTS.schema().getField(column.name()) == null)
                      .filter(column -> !column.name().equals(LEFT_OUT)),
                  Stream.of(PROFILE))
              .toList());

  @Override
  public String table() {
    return Table.RESULTS.name();
  }

  @Override
  public Schema schema() {
    return SCHEMA;
  }

  @Override
  public Coder<Result> coder() {
    return Result.coder();
  }

  @Override
  public Codec<Result> codec() {
    return Result.CODEC;
  }

  @Override
  public long ordinal(Result result) {
    return result.document().ordinal();
  }

  @Override
  public GenericRecord toRow(Result result) {
    GenericRecord row = new GenericData.Record(SCHEMA);
    RESULTS.copy(OutputRows.result(result, NO_WORKSPACE), row);
    SIGNATURES.copy(OutputRows.signature(result.document(), NO_WORKSPACE), row);
    row.put(PROFILE.name(), result.profile());
    return row;
  }

  @Override
  public Result fromRow(GenericRecord row) {
    ResultRow result = RESULTS.read(row);
    SignatureRow signature = SIGNATURES.read(row);
    return new Result(
        signature.toFingerprint(result.identity(), result.parsedStatus(), null),
        result.at(Level.EXACT),
        result.at(Level.TEXT),
        result.at(Level.NEAR),
        (Long) row.get(PROFILE.name()));
  }
}

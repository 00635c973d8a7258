package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.output.ListingFormat;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.export.ListingFile;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a listing that can also be written as a Parquet file. */
final class TableOutput {
  /** The forms of {@link ListingFormat}, and Parquet. */
  enum Form {
    TABLE,
    CSV,
    JSONL,
    PARQUET
  }

  @Option(
      names = "--format",
      paramLabel = "table|csv|jsonl|parquet",
      description = "The form of the listing. Default: table")
  Form form = Form.TABLE;

  @Option(names = "--to", paramLabel = "FILE", description = "The file for --format parquet.")
  @Nullable String to;

  private @Nullable ListingFile file;

  boolean isTable() {
    return form == Form.TABLE;
  }

  boolean isFile() {
    return form == Form.PARQUET || to != null;
  }

  /** The form on standard output, unless {@link #isFile}. */
  ListingFormat printed() {
    return ListingFormat.valueOf(form.name());
  }

  /** Refuses options that do not fit. It comes before {@link #write}, and before any long work. */
  void prepare(WorkspaceCommand command) {
    if (to == null && form == Form.PARQUET) {
      throw new UsageException("--format parquet writes a file. Name it with --to FILE.");
    }
    if (to != null && form != Form.PARQUET) {
      throw new UsageException(
          "--to needs --format parquet. The other forms go to standard output.");
    }
    if (to != null) {
      command.openStorage(to);
      file = new ListingFile(to, command.workspace().latest());
    }
  }

  /** {@code forEach} hands each row to the consumer that it is given. */
  <T> void write(WorkspaceCommand command, Columns<T> columns, Consumer<Consumer<T>> forEach) {
    if (file == null) {
      columns.print(printed(), command.out(), forEach);
      return;
    }
    long rows =
        file.write(
            columns.names(),
            columns.types(),
            out -> forEach.accept(row -> out.accept(columns.valuesOf(row))));
    command.print("Wrote " + Figures.count(rows, "row") + " to " + to);
  }
}

package dev.nearkin.pipelines.parquetio;

import dev.nearkin.transforms.Duplicates;
import dev.nearkin.transforms.model.Edge;
import dev.nearkin.transforms.model.Result;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;

/**
 * Writes results and edges as zstd Parquet files, under {@code results/} and {@code edges/} of a
 * folder on the local disk or on any Beam file system. {@link ReadParquet} gives them back.
 *
 * <pre>{@code
 * Duplicates found = documents.apply(FindDuplicates.with(profile));
 * found.apply(WriteParquet.to("out/today"));
 * }</pre>
 *
 * <p>A folder is written once. Applying the transform throws a {@link
 * dev.nearkin.pipelines.fault.UsageException} if the folder holds finished output, such as what
 * this pipeline reads, or if {@code results/} or {@code edges/} holds someone else's files. A job
 * that failed can be run again: what it left is deleted.
 *
 * <p>The columns that have a meaning only in a workspace are constant: {@code run} and {@code
 * profile_version} are 0, {@code created} is 1970-01-01, {@code deleted} is false and {@code
 * review} is {@code unreviewed}.
 *
 * <p>The output is the path of each file, given once all is written, for {@code Wait.on}. The input
 * must be bounded and in the global window.
 */
public final class WriteParquet extends PTransform<Duplicates, PCollection<String>> {
  private static final long serialVersionUID = 1L;

  private final String root;

  private WriteParquet(String root) {
    this.root = root;
  }

  /**
   * Writes the results and the edges.
   *
   * @param folder a literal path, never a glob
   * @throws IllegalArgumentException if it is blank
   */
  public static WriteParquet to(String folder) {
    return new WriteParquet(TableFolder.rootOf(folder));
  }

  /** Like {@link #to}, for results alone. They go under {@code results/} of the folder. */
  public static PTransform<PCollection<Result>, PCollection<String>> resultsTo(String folder) {
    return new WriteTable<>(new ResultLayout(), TableFolder.rootOf(folder));
  }

  /** Like {@link #to}, for edges alone. They go under {@code edges/} of the folder. */
  public static PTransform<PCollection<Edge>, PCollection<String>> edgesTo(String folder) {
    return new WriteTable<>(new EdgeLayout(), TableFolder.rootOf(folder));
  }

  @Override
  public PCollection<String> expand(Duplicates found) {
    WriteTable.Pending results = new WriteTable<>(new ResultLayout(), root).store(found.results());
    WriteTable.Pending edges = new WriteTable<>(new EdgeLayout(), root).store(found.edges());
    // Results come last, so that whoever finds them finds the edges too.
    return WriteTable.commit(found.getPipeline(), List.of(edges, results));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    describe(root, builder);
  }

  static void describe(String root, DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("folder", root).withLabel("Output folder"))
        .add(DisplayData.item("compression", "zstd").withLabel("Compression"));
  }
}

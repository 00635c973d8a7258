package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.Figures;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.query.PairSample;
import dev.nearkin.pipelines.query.PairTexts;
import dev.nearkin.pipelines.query.Pairs;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.EdgeRow;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "List the verified matches that connect the groups.")
final class PairsCommand extends WorkspaceCommand {
  @Mixin TableOutput output;
  @Mixin SliceOptions options;

  @Option(names = "--conflicts", description = "Only pairs whose facts differ.")
  boolean conflicts;

  @Option(names = "--bridges", description = "Only pairs between groups that were kept apart.")
  boolean bridges;

  @Option(
      names = "--min-score",
      paramLabel = "SHARE",
      description = "Only pairs with at least this score.")
  String minScore = "0";

  @Option(
      names = "--max-score",
      paramLabel = "SHARE",
      description = "Only pairs with at most this score.")
  String maxScore = "1";

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "Only N of them, drawn at random. The same seed draws the same.")
  @Nullable Integer sample;

  @Option(names = "--seed", paramLabel = "N", description = "Decides the sample. Default: 0")
  @Nullable Long seed;

  @Option(names = "--texts", description = "Show both texts of each pair.")
  boolean texts;

  @Override
  int execute() {
    Slice slice = options.of(workspace());
    Consumer<Consumer<EdgeRow>> pairs = chosen(slice);
    output.prepare(this);
    if (!texts) {
      output.write(this, columns(edge -> edge), pairs);
    } else if (output.isTable()) {
      PairTexts.forEach(slice.state(), pairs, this::show);
    } else {
      output.write(
          this,
          columns(PairTexts::edge).add("a_text", PairTexts::a).add("b_text", PairTexts::b),
          row -> PairTexts.forEach(slice.state(), pairs, row));
    }
    return DONE;
  }

  private Consumer<Consumer<EdgeRow>> chosen(Slice slice) {
    double least = PlanOptions.number("--min-score", minScore);
    double most = PlanOptions.number("--max-score", maxScore);
    if (least > most || most > 1) {
      throw new UsageException(
          "--min-score and --max-score must be from 0 to 1, the lower one first, such as 0.8 and 0.85.");
    }
    if (sample == null ? seed != null : sample < 1) {
      throw new UsageException("Give the size of the sample, 1 or more, such as: --sample 20");
    }
    Consumer<Consumer<EdgeRow>> all =
        row ->
            Pairs.forEach(
                slice,
                edge -> {
                  if ((edge.conflict() || !conflicts)
                      && (edge.bridge() || !bridges)
                      && edge.score() >= least
                      && edge.score() <= most) {
                    row.accept(edge);
                  }
                });
    if (sample == null) {
      return all;
    }
    PairSample drawn = new PairSample(sample, seed == null ? 0 : seed);
    return row -> {
      all.accept(drawn);
      drawn.pairs().forEach(row);
    };
  }

  private static <T> Columns<T> columns(Function<T, EdgeRow> edge) {
    return new Columns<T>()
        .add("domain", row -> edge.apply(row).domain())
        .add("a", row -> edge.apply(row).a())
        .add("a_version", row -> edge.apply(row).aVersion())
        .add("b", row -> edge.apply(row).b())
        .add("b_version", row -> edge.apply(row).bVersion())
        .add("method", row -> edge.apply(row).method())
        .add("score", Double.class, row -> edge.apply(row).score())
        .add("threshold", Double.class, row -> edge.apply(row).threshold())
        .add("conflict", Boolean.class, row -> edge.apply(row).conflict())
        .add("bridge", Boolean.class, row -> edge.apply(row).bridge())
        .add("review", row -> edge.apply(row).review());
  }

  /** Two texts side by side would not fit a terminal. */
  private void show(PairTexts pair) {
    EdgeRow edge = pair.edge();
    print(
        Figures.share(edge.score())
            + "  "
            + edge.method()
            + (edge.conflict() ? ", conflict" : "")
            + (edge.domain().isEmpty() ? "" : ", in " + edge.domain()));
    print("  " + name(edge.a(), edge.aVersion()) + ": " + pair.a());
    print("  " + name(edge.b(), edge.bVersion()) + ": " + pair.b());
    print("");
  }

  private static String name(String id, String version) {
    return version.isEmpty() ? id : id + "@" + version;
  }
}

package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Printable;
import dev.nearkin.pipelines.concepts.job.StoredModels;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.read.fields.FieldLimits;
import dev.nearkin.transforms.model.Level;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that decide a dedup plan, beside its level. */
final class PlanOptions {
  @Option(
      names = "--threshold",
      paramLabel = "SHARE",
      description =
          "At near, a similarity to reach beside the workspace's own threshold. At concept, the posterior (default: 0.8).")
  @Nullable String threshold;

  @Option(names = "--allow-conflicts", description = "Remove a match even if its facts differ.")
  boolean allowConflicts;

  @Option(
      names = "--lossless",
      description =
          "Remove only what the anchor covers, sentence for sentence. Default: the setting dedup.lossless")
  boolean lossless;

  @Option(names = "--no-lossless", description = "Overrule that setting.")
  boolean lossy;

  @Option(
      names = "--quality-margin",
      paramLabel = "SHARE",
      description =
          "How far below the best an anchor's quality may be. Default: the setting dedup.quality_margin, at first 0.05")
  @Nullable String margin;

  DedupRequest at(Level level, @Nullable String domain) {
    if (lossless && lossy) {
      throw new UsageException("Give either --lossless or --no-lossless.");
    }
    return new DedupRequest(
        level,
        threshold == null ? null : number("--threshold", threshold),
        allowConflicts,
        lossless || lossy ? Boolean.valueOf(lossless) : null,
        margin == null ? null : number("--quality-margin", margin),
        domain,
        StoredModels::new);
  }

  boolean areGiven() {
    return threshold != null || allowConflicts || lossless || lossy || margin != null;
  }

  /** These options again, for the end of a suggested command. */
  String flags() {
    return (threshold == null ? "" : " --threshold " + Printable.argument(threshold))
        + (allowConflicts ? " --allow-conflicts" : "")
        + (lossless ? " --lossless" : lossy ? " --no-lossless" : "")
        + (margin == null ? "" : " --quality-margin " + Printable.argument(margin));
  }

  static double number(String option, String text) {
    String digits = text.strip().replace(',', '.');
    if (digits.length() > FieldLimits.SHORT_VALUE || !digits.matches("[0-9]*\\.?[0-9]+ ?%?")) {
      throw new UsageException(
          option + " must be a share such as 0.9 or 90%, but it is \"" + text + "\".");
    }
    return new BigDecimal(digits.replace("%", "").strip())
        .movePointLeft(digits.endsWith("%") ? 2 : 0)
        .doubleValue();
  }
}

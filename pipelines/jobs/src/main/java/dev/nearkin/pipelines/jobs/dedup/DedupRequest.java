package dev.nearkin.pipelines.jobs.dedup;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.standin.PosteriorModel;
import dev.nearkin.transforms.standin.StandInRules;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a plan.
 *
 * @param threshold at {@code near}, a similarity to reach beside the profile's; at {@code concept},
 *     the posterior; null for the usual
 * @param lossless whether to remove only what the anchor covers; null for the workspace's setting
 * @param qualityMargin null for the workspace's setting
 * @param domain null for every domain
 * @param posteriors asked only at {@code concept}
 */
public record DedupRequest(
    Level level,
    @Nullable Double threshold,
    boolean allowConflicts,
    @Nullable Boolean lossless,
    @Nullable Double qualityMargin,
    @Nullable String domain,
    PosteriorSource posteriors)
    implements Serializable {

  /** Opens the concept model of a state. */
  public interface PosteriorSource extends Serializable {
    PosteriorModel open(SnapshotRef state);
  }

  /** Refuses values that make no sense. */
  public DedupRequest {
    if (threshold != null && level.compareTo(Level.NEAR) < 0) {
      throw new UsageException(
          "Documents are equal or not at the %s level, so it has no threshold. Leave that out, or use --level near."
              .formatted(level.key()));
    }
    if (threshold != null && !(threshold > 0 && threshold <= 1)) {
      throw new UsageException("The threshold must be above 0 and at most 1, such as 0.95.");
    }
    if (qualityMargin != null && !(qualityMargin >= 0 && qualityMargin <= 1)) {
      throw new UsageException("The quality margin must be from 0 to 1, such as 0.05.");
    }
  }

  /** The usual plan at a level, in every domain and without a concept model. */
  public static DedupRequest at(Level level) {
    return new DedupRequest(level, null, false, null, null, null, state -> PosteriorModel.NONE);
  }

  StandInRules rules(Profile profile) {
    double usual = level == Level.CONCEPT ? StandInRules.USUAL_POSTERIOR : 0;
    return new StandInRules(profile, level, threshold == null ? usual : threshold, allowConflicts);
  }
}

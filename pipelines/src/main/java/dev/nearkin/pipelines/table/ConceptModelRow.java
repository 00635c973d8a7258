package dev.nearkin.pipelines.table;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.transforms.concept.model.Confusion;
import dev.nearkin.transforms.concept.model.DomainModel;
import dev.nearkin.transforms.concept.model.Idf;
import dev.nearkin.transforms.concept.model.NaiveBayes;
import dev.nearkin.transforms.concept.model.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One domain's model and IDF snapshot. See {@code concept_models.avsc}. */
public record ConceptModelRow(
    long domainKey,
    String domain,
    int model,
    int run,
    long modelDigest,
    int idfSnapshot,
    long idfDigest,
    int idfDocuments,
    int bootstrapMatches,
    int bootstrapOthers,
    int labelledMatches,
    int labelledOthers,
    @Nullable Double prior,
    double shift,
    List<Double> matchMeans,
    List<Double> otherMeans,
    List<Double> variances,
    List<Double> weights,
    List<Integer> consistency,
    List<Integer> heldOut,
    byte[] idf) {

  /** The columns that say which model and snapshot a row holds. */
  public record Numbers(
      long domainKey, int model, int run, long modelDigest, int idfSnapshot, long idfDigest) {}

  /**
   * Numbers a model and its snapshot. Each keeps its number for as long as it stays the same.
   *
   * @param renumber whether the model counts as new even then
   */
  public static ConceptModelRow of(
      DomainModel trained, @Nullable Numbers earlier, int run, boolean renumber) {
    Numbers last = earlier == null ? new Numbers(0, 0, 0, 0, 0, 0) : earlier;
    NaiveBayes bayes = trained.bayes();
    byte[] idf = Idf.CODEC.encode(trained.idf());
    long idfDigest = Hashing.komihash5_0().hashBytesToLong(idf);
    long digest = Hashing.komihash5_0(idfDigest).hashBytesToLong(trained.encodeLearning());
    boolean same = digest == last.modelDigest && !renumber;
    return new ConceptModelRow(
        Subject.keyOfDomain(trained.domain()),
        trained.domain(),
        same ? last.model : last.model + 1,
        same ? last.run : run,
        digest,
        idfDigest == last.idfDigest ? last.idfSnapshot : last.idfSnapshot + 1,
        idfDigest,
        trained.idf().documents(),
        trained.examples().bootstrapMatches(),
        trained.examples().bootstrapOthers(),
        trained.examples().labelledMatches(),
        trained.examples().labelledOthers(),
        bayes == null ? null : bayes.prior(),
        bayes == null ? 0 : bayes.shift(),
        column(bayes, NaiveBayes.Law::matchMean),
        column(bayes, NaiveBayes.Law::otherMean),
        column(bayes, NaiveBayes.Law::variance),
        column(bayes, NaiveBayes.Law::weight),
        counts(trained.consistency()),
        counts(trained.heldOut()),
        idf);
  }

  /** Null if there were too few examples. */
  public @Nullable NaiveBayes bayes() {
    if (prior == null) {
      return null;
    }
    List<NaiveBayes.Law> laws = new ArrayList<>();
    for (int f = 0; f < weights.size(); f++) {
      laws.add(
          new NaiveBayes.Law(
              matchMeans.get(f), otherMeans.get(f), variances.get(f), weights.get(f)));
    }
    return new NaiveBayes(prior, shift, laws);
  }

  /** The posterior's answers on the examples that it was trained on. */
  public Confusion onTrainingData() {
    return confusion(consistency);
  }

  /** The answers on people's labels, each given without that label. */
  public Confusion onHeldOutLabels() {
    return confusion(heldOut);
  }

  private static List<Double> column(
      @Nullable NaiveBayes bayes, Function<NaiveBayes.Law, Double> part) {
    return bayes == null ? List.of() : bayes.laws().stream().map(part).toList();
  }

  private static List<Integer> counts(Confusion of) {
    return List.of(
        of.truePositives(), of.falsePositives(), of.falseNegatives(), of.trueNegatives());
  }

  private static Confusion confusion(List<Integer> counts) {
    return new Confusion(counts.get(0), counts.get(1), counts.get(2), counts.get(3));
  }
}

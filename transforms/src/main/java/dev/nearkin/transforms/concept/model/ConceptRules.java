package dev.nearkin.transforms.concept.model;

import java.io.Serializable;
import java.util.List;

/**
 * The settings of a concept build.
 *
 * @param methods those of the four that are switched on
 * @param simHashDistance the most bits in which two SimHashes may differ
 * @param recentWindow how many places back {@code recent} looks
 * @param posterior what {@code bayes} must reach
 */
public record ConceptRules(
    List<ConceptMethod> methods,
    int simHashDistance,
    double simHashJaccard,
    int recentWindow,
    double recentJaccard,
    double embeddingCosine,
    double posterior,
    boolean ignoreNumbers)
    implements Serializable {
  public static final ConceptRules DEFAULTS =
      new ConceptRules(
          List.of(ConceptMethod.SIMHASH, ConceptMethod.RECENT, ConceptMethod.BAYES),
          4,
          0.72,
          128,
          0.85,
          0.85,
          0.8,
          false);

  public boolean uses(ConceptMethod method) {
    return methods.contains(method);
  }
}

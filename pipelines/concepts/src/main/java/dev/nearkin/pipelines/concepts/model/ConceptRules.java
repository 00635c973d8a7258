package dev.nearkin.pipelines.concepts.model;

import dev.nearkin.pipelines.settings.ConceptSettings;
import dev.nearkin.transforms.internal.text.TextRules;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The settings of a concept build.
 *
 * @param methods those of the four that are switched on
 * @param simHashDistance the most bits in which two SimHashes may differ
 * @param recentWindow how many places back {@code recent} looks
 * @param posterior what {@code bayes} must reach
 * @param text how a text is cut into tokens: as in the profile, but always without accents
 */
public record ConceptRules(
    List<ConceptMethod> methods,
    int simHashDistance,
    double simHashJaccard,
    int recentWindow,
    double recentJaccard,
    double embeddingCosine,
    double posterior,
    TextRules text)
    implements Serializable {

  public static ConceptRules of(ConceptSettings settings) {
    return new ConceptRules(
        Stream.of(
                ConceptMethod.SIMHASH,
                ConceptMethod.RECENT,
                ConceptMethod.EMBEDDING,
                ConceptMethod.BAYES)
            .filter(m -> settings.isOn(m == ConceptMethod.EMBEDDING ? "embeddings" : m.key()))
            .toList(),
        (int) settings.number("simhash_distance"),
        settings.number("simhash_jaccard"),
        (int) settings.number("recent_window"),
        settings.number("recent_jaccard"),
        settings.number("embedding_cosine"),
        settings.number("posterior"),
        TextRules.of(settings.all().profile()).ignoringAccents());
  }

  public boolean uses(ConceptMethod method) {
    return methods.contains(method);
  }
}

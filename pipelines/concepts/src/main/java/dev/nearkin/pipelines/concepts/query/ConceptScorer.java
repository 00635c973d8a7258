package dev.nearkin.pipelines.concepts.query;

import dev.nearkin.pipelines.concepts.model.ConceptRules;
import dev.nearkin.pipelines.concepts.model.Features;
import dev.nearkin.pipelines.concepts.model.Idf;
import dev.nearkin.pipelines.concepts.model.NaiveBayes;
import dev.nearkin.pipelines.concepts.model.WeightedTerms;
import dev.nearkin.pipelines.query.ConceptBuild;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.settings.ConceptSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.ConceptModelRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.text.TermReader;
import dev.nearkin.transforms.internal.text.TextRules;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Gives the posterior of any two documents of a domain, from their texts. Thread-safe. */
public final class ConceptScorer {
  private final Slice slice;
  private final boolean built;
  private final ConceptRules rules;
  private final TextRules ofProfile;
  private final Map<String, Optional<Model>> models = new ConcurrentHashMap<>();

  /** One domain's trained model, for a caller that compares each text with many. */
  public record Model(
      int number,
      int idfSnapshot,
      NaiveBayes bayes,
      Idf idf,
      ConceptRules rules,
      TextRules tokens) {
    public WeightedTerms prepare(byte[] text) {
      return idf.weigh(new TermReader(tokens).read(text).terms());
    }

    /** Nothing if either text has no word. */
    public Optional<Posterior> score(WeightedTerms a, WeightedTerms b) {
      Features features = Features.of(a, b);
      return bayes.canScore(features)
          ? Optional.of(new Posterior(this, features))
          : Optional.empty();
    }
  }

  private ConceptScorer(Slice slice) {
    this.slice = slice;
    built = ConceptBuild.of(slice).isPresent();
    Settings settings = Settings.of(slice.state().manifest(), slice.generation());
    rules = ConceptRules.of(new ConceptSettings(settings));
    ofProfile = TextRules.of(settings.profile());
  }

  /** With the models of the active generation's last build. */
  public static ConceptScorer of(Snapshot state) {
    return of(Slice.of(state));
  }

  public static ConceptScorer of(Slice slice) {
    return new ConceptScorer(slice);
  }

  /** Nothing before a build, or if the domain had too few examples to train on. */
  public Optional<Model> modelOf(String domain) {
    return built ? models.computeIfAbsent(domain, this::load) : Optional.empty();
  }

  /** Nothing without a model, across domains, or if either text has no word. It reads no label. */
  public Optional<Posterior> score(Document a, Document b) {
    return modelOf(a.id().domain())
        .filter(unused -> a.id().domain().equals(b.id().domain()))
        .flatMap(model -> model.score(model.prepare(a.utf8()), model.prepare(b.utf8())));
  }

  private Optional<Model> load(String domain) {
    try (Rows<ConceptModelRow> rows = slice.scan(Table.CONCEPT_MODELS, ConceptModelRow.class)) {
      ConceptModelRow row = rows.find(DocumentId.keyOfDomain(domain));
      NaiveBayes bayes = row == null ? null : ConceptRows.bayesOf(row);
      if (row == null || bayes == null) {
        return Optional.empty();
      }
      Idf idf = Idf.CODEC.decode(row.idf());
      // The snapshot of a model of the first kind has words with their accents.
      TextRules tokens = bayes.isOfFirstKind() ? ofProfile : rules.text();
      return Optional.of(new Model(row.model(), row.idfSnapshot(), bayes, idf, rules, tokens));
    }
  }
}

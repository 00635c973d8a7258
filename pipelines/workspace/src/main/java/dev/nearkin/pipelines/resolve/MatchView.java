package dev.nearkin.pipelines.resolve;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.sketch.BandPlan;
import dev.nearkin.transforms.internal.text.Overlap;
import dev.nearkin.transforms.internal.text.Shingler;
import dev.nearkin.transforms.internal.text.TextRules;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Fingerprint;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.normalize.Fingerprinter;
import dev.nearkin.transforms.score.Comparison;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What matching needs of one state. Immutable. */
record MatchView(
    Snapshot state, Profile profile, DocumentIndex documents, SignatureIndex signatures) {

  /** Not by ordinal, which the hidden documents have a part in. */
  private static final Comparator<Match> BEST_FIRST =
      Comparator.comparing(Match::level)
          .thenComparing(Comparator.comparingDouble(Match::score).reversed())
          .thenComparing(match -> match.id().id())
          .thenComparing(match -> match.id().version());

  static MatchView of(Snapshot state, @Nullable MatchView earlier) {
    Profile profile = Settings.inForce(state.manifest()).profile();
    return new MatchView(
        state,
        profile,
        DocumentIndex.of(state, earlier == null ? null : earlier.documents),
        SignatureIndex.of(
            state, BandPlan.of(profile), earlier == null ? null : earlier.signatures));
  }

  /** The index only proposes. Each candidate is judged by its present text, one at a time. */
  List<Match> matches(Document query, Predicate<DocumentRow> visible) {
    if (query.utf8().length > TextTooLargeException.limit(profile)) {
      throw new TextTooLargeException(query.utf8().length, profile);
    }
    Fingerprinter fingerprinter = new Fingerprinter(profile);
    Fingerprint print = fingerprinter.apply(query);
    List<DocumentRow> candidates = candidates(print, visible);
    Document asStored = withOldReading(query, candidates);
    if (asStored == null) {
      return judge(query, print, candidates, fingerprinter);
    }
    Fingerprint storedPrint = fingerprinter.apply(asStored);
    return judge(asStored, storedPrint, candidates(storedPrint, visible), fingerprinter);
  }

  private List<DocumentRow> candidates(Fingerprint print, Predicate<DocumentRow> visible) {
    List<DocumentRow> candidates = new ArrayList<>();
    signatures
        .candidates(print)
        .forEach(ordinal -> documents.at(ordinal).filter(visible).ifPresent(candidates::add));
    return candidates;
  }

  /**
   * The query with the text that format 1 read from the same bytes, which a run would give it. Null
   * if no candidate is such a file.
   */
  private @Nullable Document withOldReading(Document query, List<DocumentRow> candidates) {
    return candidates.stream()
        .filter(row -> row.extras() == null && row.isFileWithDigest())
        .filter(row -> Arrays.equals(row.sourceDigest(), query.sourceDigest()))
        .min(Comparator.comparingLong(DocumentRow::ordinal))
        .map(row -> requireNonNull(state.withTexts(List.of(row)).get(row.ordinal())))
        .map(
            old ->
                new Document(
                    query.id(),
                    query.ordinal(),
                    query.textKey(),
                    old.utf8(),
                    query.sourceDigest(),
                    old.unreadable(),
                    query.kind(),
                    query.parent()))
        .orElse(null);
  }

  private List<Match> judge(
      Document query,
      Fingerprint print,
      List<DocumentRow> candidates,
      Fingerprinter fingerprinter) {
    if (candidates.isEmpty()) {
      return List.of();
    }
    Shingler shingler = new Shingler(TextRules.of(profile));
    LongOpenHashSet shingles = Overlap.index(shingler.shingles(query.utf8()));
    List<Match> matches = new ArrayList<>();
    state.forEachWithText(
        candidates,
        stored -> {
          Fingerprint other = fingerprinter.apply(stored);
          Overlap overlap = Overlap.of(shingles, shingler.shingles(stored.utf8()));
          Comparison pair = Comparison.of(profile, print, other, overlap);
          Level level = pair.level();
          // As in a run, a near match counts only if the pair's own signatures propose it.
          if (level == Level.NEAR) {
            if (signatures.plan().proposes(print.signature(), other.signature())) {
              matches.add(new Match(stored.id(), level, pair.jaccard(), pair.conflict()));
            }
          } else if (level != null) {
            matches.add(new Match(stored.id(), level, 1, pair.conflict()));
          }
        });
    return matches.stream().sorted(BEST_FIRST).toList();
  }
}

package dev.nearkin.pipelines.resolve;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.standin.ComparisonSet;
import dev.nearkin.transforms.standin.PairLabel;
import dev.nearkin.transforms.standin.PosteriorModel;
import dev.nearkin.transforms.standin.StandInMatch;
import dev.nearkin.transforms.standin.StandInRules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Folds search hits. The answer is the same as if the documents that the requester cannot read did
 * not exist: it comes from the readable hits alone, compared directly, and from no group, edge,
 * model or removal.
 *
 * <p>If a readable document's own id has the form {@code ID@VERSION}, a hit of that form means that
 * document. A label covers only its own pair, since the requester may not know of a labelled copy.
 *
 * <pre>{@code
 * Resolver resolver = Resolver.open("workspace");
 * List<Representative> shown = resolver.resolve("acme", Set.of("group:sales"), hitIds);
 * }</pre>
 *
 * <p>Immutable and thread-safe, with nothing to close. Each call answers from one state: the latest
 * when it began. A workspace that is missing or damaged raises an unchecked exception that says so.
 */
public final class Resolver {
  private static final Comparator<Hit> BY_ID =
      Comparator.<Hit, String>comparing(hit -> hit.id().id())
          .thenComparing(hit -> hit.id().version());

  private final LatestView<View> latest;
  private final Comparator<Hit> ranking;
  private final Level level;
  private final boolean allowConflicts;

  private Resolver(
      LatestView<View> latest, Comparator<Hit> ranking, Level level, boolean allowConflicts) {
    this.latest = latest;
    this.ranking = ranking;
    this.level = level;
    this.allowConflicts = allowConflicts;
  }

  /**
   * Opens a workspace, and indexes those of its ids that no earlier call has. The resolver folds
   * matches at {@link Level#NEAR} that have no conflict, and ranks by {@link Hit#BY_AUTHORITY}.
   *
   * @param workspace a local folder, or a location on a file system that is registered with Beam
   */
  public static Resolver open(String workspace) {
    return new Resolver(
        new LatestView<>(Workspace.at(workspace), View::of), Hit.BY_AUTHORITY, Level.NEAR, false);
  }

  /**
   * A resolver with another ranking. Like each {@code with} method, it is cheap and leaves this one
   * as it is.
   *
   * @param bestFirst of two duplicates, the one that it sorts first is shown; ids break ties
   */
  public Resolver withRanking(Comparator<Hit> bestFirst) {
    return new Resolver(latest, requireNonNull(bestFirst, "bestFirst"), level, allowConflicts);
  }

  /**
   * A resolver that folds only matches at this level or a stricter one.
   *
   * @throws IllegalArgumentException for {@link Level#CONCEPT}
   */
  public Resolver withLevel(Level loosest) {
    if (requireNonNull(loosest, "loosest") == Level.CONCEPT) {
      throw new IllegalArgumentException(
          "the level must be exact, text or near: a concept model learns from hidden documents too");
    }
    return new Resolver(latest, ranking, loosest, allowConflicts);
  }

  /** A resolver that does or does not fold hits whose facts, such as numbers, differ. */
  public Resolver withConflictsAllowed(boolean allowed) {
    return new Resolver(latest, ranking, level, allowed);
  }

  /**
   * The representatives, in the order of the hits. Hits that are unknown, deleted, unreadable or
   * repeated are dropped alike.
   *
   * @param domain the requester's domain; empty in a workspace without domains
   * @param principals all that the requester is: user, groups and roles
   * @param hits whole ids, each for all its readable versions, or {@code ID@VERSION}
   * @return an unmodifiable list, in which each readable hit is one representative or one alternate
   */
  public List<Representative> resolve(
      String domain, Collection<String> principals, List<String> hits) {
    requireNonNull(domain, "domain");
    return latest.answer(view -> fold(view, view.readable(domain, principals, hits)));
  }

  private List<Representative> fold(View view, List<DocumentRow> rows) {
    Map<Long, Document> documents = view.state().withTexts(rows);
    ComparisonSet comparisons =
        new ComparisonSet.Maker(view.profile())
            .of(
                new StandInRules(view.profile(), level, 0, allowConflicts),
                rows.stream().map(row -> requireNonNull(documents.get(row.ordinal()))).toList());
    // By the places of the representatives, and within each by those of its alternates.
    SortedMap<Integer, SortedMap<Integer, Alternate>> folded = new TreeMap<>();
    List<Integer> kept = new ArrayList<>();
    for (int hit : ranked(view, rows, comparisons)) {
      boolean stoodInFor = false;
      for (int i = 0; i < kept.size() && !stoodInFor; i++) {
        int other = kept.get(i);
        if (comparisons.mayMatch(other, hit)) {
          PairLabel pairLabel = view.labels().pairLabelOf(rows.get(other), rows.get(hit));
          StandInMatch match = comparisons.judge(other, hit, pairLabel, PosteriorModel.NONE);
          stoodInFor = match.standsIn();
          if (stoodInFor) {
            requireNonNull(folded.get(other))
                .put(hit, new Alternate(rows.get(hit).identity(), match.score()));
          }
        }
      }
      if (!stoodInFor) {
        kept.add(hit);
        folded.put(hit, new TreeMap<>());
      }
    }
    List<Representative> shown = new ArrayList<>();
    folded.forEach(
        (hit, alternates) ->
            shown.add(
                new Representative(
                    rows.get(hit).identity(),
                    List.copyOf(alternates.values()),
                    alternates.isEmpty() ? hit : Math.min(hit, alternates.firstKey()))));
    return List.copyOf(shown);
  }

  private List<Integer> ranked(View view, List<DocumentRow> rows, ComparisonSet comparisons) {
    List<Hit> hits = new ArrayList<>();
    for (DocumentRow row : rows) {
      int tokens = comparisons.print(hits.size()).tokens();
      hits.add(
          new Hit(
              row.identity(), view.weights().weigh(row), row.quality(), row.modified(), tokens));
    }
    return IntStream.range(0, rows.size())
        .boxed()
        .sorted(Comparator.comparing(hits::get, ranking.thenComparing(BY_ID)))
        .toList();
  }
}

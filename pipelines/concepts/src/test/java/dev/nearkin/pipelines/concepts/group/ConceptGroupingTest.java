package dev.nearkin.pipelines.concepts.group;

import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.nearkin.pipelines.concepts.model.ConceptDocument;
import dev.nearkin.pipelines.concepts.model.ConceptMatch;
import dev.nearkin.pipelines.concepts.model.ConceptMethod;
import dev.nearkin.pipelines.concepts.model.DecidedPair;
import dev.nearkin.pipelines.concepts.model.Features;
import dev.nearkin.pipelines.concepts.model.MeasuredPair;
import dev.nearkin.pipelines.concepts.model.PairReason;
import dev.nearkin.pipelines.concepts.model.PairReasons;
import dev.nearkin.transforms.model.DocumentId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.Test;

/** How concept groups follow each other from build to build. Documents are numbered from 0. */
public final class ConceptGroupingTest {
  private final Map<Long, ConceptMember> last = new TreeMap<>();
  private final Set<Integer> replaced = new HashSet<>();
  private final Map<Integer, Double> weights = new HashMap<>();
  private final Map<Integer, ConceptDocument.Near> nearGroups = new HashMap<>();
  private List<DecidedPair> edges = List.of();
  private int run;

  private record Link(int a, int b, double score) {}

  @Test
  public void theAnchorRepresentsAGroupWhoseConfidenceIsItsWeakestConnection() {
    weights.put(1, 2.0);
    build(false, List.of(0, 1, 2), new Link(0, 1, 0.95), new Link(1, 2, 0.9), new Link(0, 2, 0.8));

    assertThat(group(2).pivotOrdinal(), is(1L));
    assertThat(group(2).confidence(), is(0.9));
    assertThat(group(2).size(), is(3));
  }

  @Test
  public void theMethodIsWhatJoinedTheNearGroupsEvenIfOneOfThemIsWeaker() {
    nearGroups.put(1, new ConceptDocument.Near(0, 0, 0.9));
    build(false, List.of(0, 1, 2, 3), new Link(1, 2, 0.99));

    assertThat(group(0).confidence(), is(0.9));
    assertThat(group(0).method(), is(ConceptMethod.BAYES));
    assertThat(group(3).method(), is(ConceptMethod.NEAR));
  }

  @Test
  public void aNewDocumentBetweenTwoGroupsJoinsTheBetterAndMovesNothing() {
    build(false, List.of(0, 1));
    List<String> before = List.of(group(0).id(), group(1).id());
    weights.put(2, 9.0);

    build(true, List.of(0, 1, 2), new Link(0, 2, 0.85), new Link(1, 2, 0.95));

    assertThat(List.of(group(0).id(), group(2).id()), is(before));
    assertThat(group(2).pivotOrdinal(), is(1L));
    assertThat(List.of(group(0).changed(), group(1).changed()), contains(1, 2));
    assertThat(edges.stream().map(DecidedPair::bridge).toList(), contains(false, true));
  }

  @Test
  public void groupsThatAreDecidedAnewMergeUnderTheOldestPivot() {
    build(false, List.of(0, 1, 2), new Link(1, 2, 0.9));
    String oldest = group(0).id();

    build(false, List.of(0, 1, 2), new Link(1, 2, 0.9), new Link(0, 2, 0.9));

    assertThat(group(2).id(), is(oldest));
    assertThat(group(2).size(), is(3));
  }

  @Test
  public void thePartWithThePivotKeepsTheIdOrElseTheLargestDoes() {
    build(
        false,
        List.of(0, 1, 2, 3, 4),
        new Link(0, 1, 1),
        new Link(1, 2, 1),
        new Link(2, 3, 1),
        new Link(3, 4, 1));
    String id = group(0).id();

    build(true, List.of(1, 3, 4), new Link(3, 4, 1));
    assertThat(group(4).id(), is(id));
    assertThat(group(4).pivotOrdinal(), is(3L));
    assertThat(group(1).id(), not(id));

    build(false, List.of(1, 3, 4));
    assertThat(group(3).id(), is(id));
    assertThat(group(4).id(), not(id));
  }

  @Test
  public void aReplacedPivotThatMatchesElsewhereLeavesItsIdBehind() {
    build(false, List.of(0, 1, 2), new Link(0, 1, 0.9));
    List<String> before = List.of(group(1).id(), group(2).id());
    replaced.add(0);

    build(true, List.of(0, 1, 2), new Link(0, 2, 0.9));

    assertThat(List.of(group(1).id(), group(0).id()), is(before));
    assertThat(List.of(group(1).pivotOrdinal(), group(0).pivotOrdinal()), contains(1L, 2L));
  }

  @Test
  public void aNearGroupIsNeverSplitEvenWhereEarlierGroupsStayApart() {
    build(false, List.of(0, 1, 2, 3), new Link(2, 3, 0.9));
    List<String> before = List.of(group(0).id(), group(2).id());
    nearGroups.put(1, new ConceptDocument.Near(0, 0, 0.9));
    nearGroups.put(3, new ConceptDocument.Near(0, 0, 0.9));
    replaced.add(3);
    build(true, List.of(0, 1, 2, 3), new Link(2, 3, 0.9));

    assertThat(List.of(group(3).id(), group(2).id()), is(before));
    assertThat(List.of(group(1).size(), group(2).size()), contains(3, 1));
    assertThat(edges.get(0).bridge(), is(true));
  }

  private ConceptMember.Group group(long document) {
    return requireNonNull(last.get(document)).group();
  }

  private void build(boolean settled, List<Integer> documents, Link... links) {
    List<DecidedPair> matches = new ArrayList<>();
    for (Link link : links) {
      MeasuredPair pair =
          MeasuredPair.of(
              document(link.a),
              document(link.b),
              PairReasons.of(PairReason.MINHASH),
              new Features(1, 1, 1, 1, 1, 1, 1));
      matches.add(new DecidedPair(pair, 0, new ConceptMatch(ConceptMethod.BAYES, link.score, 0.8)));
    }
    ConceptGrouping grouping =
        new ConceptGrouping(
            documents.stream().map(this::document).toList(),
            matches,
            new BuildSequence(++run, settled, Set.of()));
    last.clear();
    grouping.members().forEach(member -> last.put(member.ordinal(), member));
    edges = grouping.matches();
  }

  private ConceptDocument document(int number) {
    ConceptMember.Group group = last.containsKey((long) number) ? group(number) : null;
    return new ConceptDocument(
        number,
        DocumentId.of("d" + number),
        number,
        number,
        number,
        ConceptDocument.Part.ORIGINAL,
        0,
        0,
        nearGroups.getOrDefault(number, new ConceptDocument.Near(number, -1, 1)),
        weights.getOrDefault(number, 0.0),
        1,
        group == null
            ? null
            : new ConceptDocument.Earlier(
                group.id(),
                group.pivotOrdinal(),
                group.size(),
                group.founded(),
                group.changed(),
                replaced.contains(number)));
  }
}

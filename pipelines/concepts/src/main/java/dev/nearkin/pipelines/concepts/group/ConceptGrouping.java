package dev.nearkin.pipelines.concepts.group;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.concepts.model.ConceptDocument;
import dev.nearkin.pipelines.concepts.model.ConceptMatch;
import dev.nearkin.pipelines.concepts.model.ConceptMethod;
import dev.nearkin.pipelines.concepts.model.DecidedPair;
import dev.nearkin.transforms.cluster.Grouping;
import dev.nearkin.transforms.internal.graph.DisjointSets;
import dev.nearkin.transforms.internal.graph.OrdinalSets;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Membership;
import dev.nearkin.transforms.model.OnBridge;
import dev.nearkin.transforms.pivot.GroupIds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Forms the concept groups of some documents of one domain, by the {@link Grouping} of the stricter
 * levels. A near group is never split, and a label is always followed. In a settled domain (see
 * {@link BuildSequence}) any other match between two earlier groups is only marked as a bridge.
 */
final class ConceptGrouping {
  private static final double QUALITY_MARGIN = 0.05;
  private static final Comparator<DecidedPair> BEST_FIRST =
      Comparator.comparingDouble((DecidedPair each) -> -requireNonNull(each.match()).score())
          .thenComparingLong(each -> each.pair().ordinalA())
          .thenComparingLong(each -> each.pair().ordinalB());

  /** In encounter order. A document's index here is its node in the graph. */
  private final List<ConceptDocument> documents;

  private final OrdinalSets graph = new OrdinalSets();
  private final List<Membership> memberships = new ArrayList<>();
  private final List<DecidedPair> matches;
  private final DisjointSets nearGroups;
  private final int run;

  /**
   * @param unsorted whole near groups and whole earlier groups
   */
  ConceptGrouping(List<ConceptDocument> unsorted, List<DecidedPair> found, BuildSequence sequence) {
    documents =
        unsorted.stream().sorted(Comparator.comparingLong(ConceptDocument::ordinal)).toList();
    documents.forEach(each -> graph.node(each.ordinal()));
    matches = new ArrayList<>(found);
    matches.sort(BEST_FIRST);
    nearGroups = new DisjointSets(documents.size());
    run = sequence.run();
    boolean settled = sequence.isSettled(documents.get(0).id().domain());
    Grouping grouping =
        new Grouping(Level.CONCEPT, settled ? OnBridge.ATTACH : OnBridge.MERGE, graph);
    for (int node = 0; node < documents.size(); node++) {
      int pivot = graph.node(documents.get(node).near().group());
      nearGroups.unite(node, pivot);
      grouping.addTie(node, pivot);
      ConceptDocument.Earlier earlier = documents.get(node).earlier();
      if (earlier != null) {
        // Every edge is given again, so only those hold an earlier group together.
        grouping.addEarlierMember(node, earlier.pivot(), true, earlier.replaced());
      }
    }
    for (DecidedPair each : matches) {
      if (each.pair().reasons().isLabelled()) {
        grouping.addTie(first(each), second(each));
      } else {
        grouping.addMatch(first(each), second(each), requireNonNull(each.match()).score());
      }
    }
    grouping.finish(node -> 0, memberships::add);
    matches.replaceAll(
        each -> componentOf(first(each)) == componentOf(second(each)) ? each : each.asBridge());
  }

  /** The matches, with the bridges marked. */
  List<DecidedPair> matches() {
    return matches;
  }

  List<ConceptMember> members() {
    double[] weakest = documents.stream().mapToDouble(each -> each.near().score()).toArray();
    Map<Long, ConceptMethod> methods = new HashMap<>();
    // Each group's maximum spanning tree. Matches come best first, so the last is the weakest.
    DisjointSets tree = nearGroups.copy();
    for (DecidedPair each : matches) {
      if (!each.bridge() && tree.unite(first(each), second(each))) {
        ConceptMatch match = requireNonNull(each.match());
        weakest[first(each)] = Math.min(weakest[first(each)], match.score());
        weakest[second(each)] = Math.min(weakest[second(each)], match.score());
        methods.put(componentOf(first(each)), match.method());
      }
    }
    Map<Long, List<Integer>> parts = new LinkedHashMap<>();
    for (int node = 0; node < documents.size(); node++) {
      parts.computeIfAbsent(componentOf(node), unused -> new ArrayList<>()).add(node);
    }
    List<ConceptMember> members = new ArrayList<>();
    parts.forEach(
        (component, nodes) -> {
          ConceptMember.Group group =
              groupOf(
                  nodes.stream().map(documents::get).toList(),
                  memberships.get(nodes.get(0)).inherits(),
                  nodes.stream().mapToDouble(node -> weakest[node]).min().orElseThrow(),
                  methods.getOrDefault(component, ConceptMethod.NEAR));
          long facts = documents.get(graph.node(group.pivotOrdinal())).facts();
          for (int node : nodes) {
            ConceptDocument each = documents.get(node);
            members.add(
                new ConceptMember(
                    each.ordinal(), each.id(), weakest[node], each.facts() != facts, group));
          }
        });
    return members;
  }

  /**
   * @param inherits the pivot of the earlier group that it continues, or -1
   */
  private ConceptMember.Group groupOf(
      List<ConceptDocument> members, long inherits, double confidence, ConceptMethod method) {
    List<ConceptDocument> stayed =
        members.stream()
            .filter(each -> each.earlier() != null && each.earlier().pivot() == inherits)
            .toList();
    ConceptDocument pivot =
        stayed.stream()
            .filter(each -> each.ordinal() == inherits)
            .findAny()
            .orElseGet(() -> anchor(members));
    ConceptDocument.Earlier earlier =
        stayed.isEmpty()
            ? new ConceptDocument.Earlier(
                GroupIds.of(Level.CONCEPT, pivot.id(), run), 0, 0, run, run, false)
            : requireNonNull(stayed.get(0).earlier());
    boolean altered =
        earlier.size() != members.size()
            || stayed.stream().filter(ConceptDocument::isUnchanged).count() != members.size();
    return new ConceptMember.Group(
        earlier.group(),
        pivot.id(),
        pivot.ordinal(),
        members.size(),
        earlier.founded(),
        altered ? run : earlier.changed(),
        confidence,
        method,
        earlier.size(),
        altered);
  }

  /** Among the members of highest weight, the first whose quality is close to their best. */
  private static ConceptDocument anchor(List<ConceptDocument> members) {
    double weight = members.stream().mapToDouble(ConceptDocument::weight).max().orElseThrow();
    List<ConceptDocument> heaviest =
        members.stream().filter(each -> each.weight() == weight).toList();
    double best = heaviest.stream().mapToDouble(ConceptDocument::quality).max().orElseThrow();
    return heaviest.stream()
        .filter(each -> best - each.quality() <= QUALITY_MARGIN + 1e-9)
        .findFirst()
        .orElseThrow();
  }

  /** Every node is tied to its near pivot, and so has a membership. */
  private long componentOf(int node) {
    return memberships.get(node).component();
  }

  private int first(DecidedPair match) {
    return graph.node(match.pair().ordinalA());
  }

  private int second(DecidedPair match) {
    return graph.node(match.pair().ordinalB());
  }
}

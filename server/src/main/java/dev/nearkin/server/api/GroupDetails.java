package dev.nearkin.server.api;

import dev.nearkin.pipelines.concepts.query.ConceptGroups;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.query.Events;
import dev.nearkin.pipelines.query.Group;
import dev.nearkin.pipelines.query.Pairs;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Method;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is shown of one group beside its summary. */
record GroupDetails(Slice slice, Group group) {
  private static final int MOST_LISTED = 100;
  private static final Set<String> VERIFIED =
      Stream.of(Method.values()).map(Method::key).collect(Collectors.toSet());

  Object members(Call call) {
    PageOfRows<Group.Entry> pager = new PageOfRows<>(call);
    group.members().forEach(pager);
    Map<Long, Object> standIns = new HashMap<>();
    try (Removals removals = Removals.scan(slice.state())) {
      for (long ordinal :
          pager.kept().stream().map(entry -> entry.place().ordinal()).sorted().toList()) {
        Removals.Mark mark = removals.find(ordinal);
        if (mark != null) {
          standIns.put(ordinal, Json.name(mark.standIn(), mark.standInVersion()));
        }
      }
    }
    Captions captions = Captions.of(slice.state(), pager.kept().stream().map(Group.Entry::id));
    return pager.toJson(
        entry ->
            Json.object(
                "document",
                Json.name(entry.id()),
                "caption",
                captions.caption(entry.id()),
                "source",
                call.ifForEveryDomain(entry.source()),
                "pivot",
                entry.place().isPivot(),
                "pivot_similarity",
                entry.place().similarity(),
                "conflict",
                entry.place().conflict(),
                "tokens",
                entry.place().tokens(),
                "stand_in",
                standIns.get(entry.place().ordinal())));
  }

  /** The first of the matches within a group, and of the bridges that leave it. */
  Map<String, Object> edges() {
    LongSet members = new LongOpenHashSet();
    group.members().forEach(entry -> members.add(entry.place().ordinal()));
    List<Object> edges = new ArrayList<>();
    List<Object> bridges = new ArrayList<>();
    boolean concept = group.level() == Level.CONCEPT;
    Pairs.forEach(
        slice,
        edge -> {
          boolean hasA = members.contains(edge.aOrdinal());
          boolean hasB = members.contains(edge.bOrdinal());
          // An edge from the concept build counts only for concept groups.
          Level level = VERIFIED.contains(edge.method()) ? Level.NEAR : Level.CONCEPT;
          boolean within = hasA && hasB && (concept || level == Level.NEAR);
          boolean leaves = hasA != hasB && edge.bridge() && (concept || level == group.level());
          List<Object> list = within ? edges : bridges;
          if ((within || leaves) && list.size() < MOST_LISTED) {
            list.add(
                Json.object(
                    "a", Json.name(edge.a(), edge.aVersion()),
                    "b", Json.name(edge.b(), edge.bVersion()),
                    "method", edge.method(),
                    "score", edge.score(),
                    "threshold", edge.threshold(),
                    "conflict", edge.conflict(),
                    "review", edge.review()));
          }
        });
    return Json.object("edges", edges, "bridges", bridges);
  }

  Object links() {
    return ConceptGroups.links(slice, group).stream()
        .limit(MOST_LISTED)
        .map(
            link ->
                Json.object(
                    "group", link.group(),
                    "a", Json.name(link.pair().a(), link.pair().aVersion()),
                    "b", Json.name(link.pair().b(), link.pair().bVersion()),
                    "posterior", link.pair().posterior()))
        .toList();
  }

  /** The latest events, the newest last. */
  Object history() {
    String id = group.summary().id();
    List<Object> events = new ArrayList<>();
    Events.forEach(
        slice,
        group.summary().founded(),
        Integer.MAX_VALUE,
        event -> {
          if (id.equals(event.group()) || id.equals(event.otherGroup())) {
            events.add(
                Json.object(
                    "run", event.run(),
                    "event", event.event(),
                    "document", Json.name(event.id(), event.version()),
                    "cause", event.cause()));
            if (events.size() > MOST_LISTED) {
              events.remove(0);
            }
          }
        });
    return events;
  }
}

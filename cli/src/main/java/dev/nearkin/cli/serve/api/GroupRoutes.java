package dev.nearkin.cli.serve.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.cli.serve.access.Permission;
import dev.nearkin.pipelines.concept.ConceptGroups;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.query.Events;
import dev.nearkin.pipelines.query.Group;
import dev.nearkin.pipelines.query.GroupSummary;
import dev.nearkin.pipelines.query.Groups;
import dev.nearkin.pipelines.query.Pairs;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.search.GroupSearch;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.TextRow;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Level;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists and searches groups, and shows one. */
record GroupRoutes(Latest latest) {
  private static final int EXCERPT_BYTES = 240;
  private static final int MOST_LISTED = 100;

  List<Route> all() {
    return List.of(
        Route.get(
            "/groups",
            Permission.VIEW,
            this::list,
            "level",
            "min_size",
            "conflicts",
            "sort",
            "offset",
            "limit"),
        Route.get("/groups/{id}", Permission.VIEW, this::show, "level", "offset", "limit"),
        Route.get(
            "/search", Permission.VIEW, this::search, "q", "level", "min_size", "offset", "limit"));
  }

  private Object list(Call call) {
    Slice slice = latest.slice(call);
    Level level = call.level();
    int minSize = call.whole("min_size", 2, 2, Integer.MAX_VALUE);
    boolean conflicts = call.flag("conflicts");
    Window<GroupSummary> window = new Window<>(call);
    latest.remember(slice, "groups " + level, () -> Groups.largestFirst(slice, level)).stream()
        .filter(group -> group.size() >= minSize && (!conflicts || group.conflicts() > 0))
        .sorted(order(call))
        .forEachOrdered(window);
    Map<DocumentId, String> excerpts =
        excerpts(
            slice, window.kept().stream().map(GroupSummary::pivot).collect(Collectors.toSet()));
    Map<String, ConceptGroups.Description> concepts =
        level == Level.CONCEPT ? ConceptGroups.describe(slice, window.kept()) : Map.of();
    return window.toJson(
        group -> {
          Map<String, Object> item = summary(group, concepts.get(group.id()));
          item.put("excerpt", excerpts.getOrDefault(group.pivot(), ""));
          return item;
        });
  }

  private static Comparator<GroupSummary> order(Call call) {
    return switch (call.choice(
        "sort", "size", List.of("size", "similarity", "conflicts", "changed"))) {
      case "similarity" -> Comparator.comparingDouble(GroupSummary::lowestSimilarity);
      case "conflicts" -> Comparator.comparingInt(GroupSummary::conflicts).reversed();
      case "changed" -> Comparator.comparingInt(GroupSummary::version).reversed();
      default -> Comparator.comparingInt(GroupSummary::size).reversed();
    };
  }

  private Object search(Call call) {
    Window<GroupSearch.Found> window = new Window<>(call);
    GroupSearch search =
        GroupSearch.of(
            latest.slice(call),
            call.level(),
            call.text("q"),
            call.whole("min_size", 1, 1, Integer.MAX_VALUE),
            window.offset(),
            window.limit());
    return window.toJson(
        search.total(),
        search.page().stream()
            .map(
                found ->
                    Json.object(
                        "id", found.group(),
                        "size", found.size(),
                        "hits", found.hits(),
                        "best", Json.name(found.best()),
                        "snippet", found.snippet().parts()))
            .toList());
  }

  private Object show(Call call) {
    Slice slice = latest.slice(call);
    Group group = Group.named(slice, call.has("level") ? call.level() : null, call.text("id"));
    GroupSummary summary = group.summary();
    boolean concept = group.level() == Level.CONCEPT;
    Window<Group.Entry> window = new Window<>(call);
    group.members().forEach(window);
    Map<String, Object> answer =
        summary(
            summary,
            concept ? ConceptGroups.describe(slice, List.of(summary)).get(summary.id()) : null);
    answer.put("level", group.level().key());
    answer.put(
        "excerpt", excerpts(slice, Set.of(summary.pivot())).getOrDefault(summary.pivot(), ""));
    answer.put("members", members(slice, window));
    answer.putAll(edges(slice, group));
    answer.put("links", concept ? links(slice, group) : List.of());
    answer.put("history", history(slice, group));
    return answer;
  }

  private static Map<String, Object> summary(
      GroupSummary group, ConceptGroups.@Nullable Description concept) {
    return Json.object(
        "id", group.id(),
        "size", group.size(),
        "pivot", Json.name(group.pivot()),
        "conflicts", group.conflicts(),
        "lowest_similarity", group.lowestSimilarity(),
        "founded", group.founded(),
        "changed", group.version(),
        "concept", concept);
  }

  private static Object members(Slice slice, Window<Group.Entry> window) {
    Map<Long, Object> standIns = new HashMap<>();
    try (Removals removals = Removals.scan(slice.state())) {
      for (long ordinal :
          window.kept().stream().map(entry -> entry.place().ordinal()).sorted().toList()) {
        Removals.Mark mark = removals.find(ordinal);
        if (mark != null) {
          standIns.put(ordinal, Json.name(mark.standIn(), mark.standInVersion()));
        }
      }
    }
    return window.toJson(
        entry ->
            Json.object(
                "document", Json.name(entry.id()),
                "source", entry.source(),
                "pivot", entry.place().isPivot(),
                "similarity", entry.place().similarity(),
                "conflict", entry.place().conflict(),
                "tokens", entry.place().tokens(),
                "stand_in", standIns.get(entry.place().ordinal())));
  }

  /** The first of the matches within a group, and of the bridges that leave it. */
  private static Map<String, Object> edges(Slice slice, Group group) {
    LongSet members = new LongOpenHashSet();
    group.members().forEach(entry -> members.add(entry.place().ordinal()));
    List<Object> edges = new ArrayList<>();
    List<Object> bridges = new ArrayList<>();
    boolean loose = group.level().compareTo(Level.NEAR) >= 0;
    Pairs.forEach(
        slice,
        edge -> {
          boolean hasA = members.contains(edge.aOrdinal());
          boolean hasB = members.contains(edge.bOrdinal());
          List<Object> list = hasA && hasB ? edges : bridges;
          if (((hasA && hasB) || (loose && edge.bridge() && (hasA || hasB)))
              && list.size() < MOST_LISTED) {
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

  private static Object links(Slice slice, Group group) {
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
  private static Object history(Slice slice, Group group) {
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

  /** The opening of each text, on one line. It holds one whole text at a time. */
  private static Map<DocumentId, String> excerpts(Slice slice, Set<DocumentId> wanted) {
    List<Text> found =
        new ArrayList<>(
            slice
                .scan(Table.DOCUMENTS, Text.class)
                .toList(each -> !each.deleted && wanted.contains(each.identity())));
    found.sort(Comparator.comparingLong(Text::textKey));
    Map<DocumentId, String> excerpts = new HashMap<>();
    try (Rows<TextRow> texts = slice.state().scan(Table.TEXTS)) {
      for (Text document : found) {
        TextRow row = texts.find(document.textKey);
        excerpts.put(document.identity(), row == null ? "" : opening(row.text()));
      }
    }
    return excerpts;
  }

  private static String opening(byte[] text) {
    int end = Math.min(text.length, EXCERPT_BYTES);
    while (end > 0 && end < text.length && (text[end] & 0xC0) == 0x80) {
      end--;
    }
    return new String(text, 0, end, UTF_8).replaceAll("\\s+", " ").strip()
        + (end < text.length ? "…" : "");
  }

  private record Text(
      long ordinal, boolean deleted, String domain, String id, String version, long textKey) {
    DocumentId identity() {
      return new DocumentId(domain, id, version);
    }
  }
}

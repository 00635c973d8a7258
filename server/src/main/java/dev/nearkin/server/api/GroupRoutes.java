package dev.nearkin.server.api;

import dev.nearkin.pipelines.concepts.query.ConceptGroups;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.query.Group;
import dev.nearkin.pipelines.query.GroupSummary;
import dev.nearkin.pipelines.query.Groups;
import dev.nearkin.pipelines.query.Member;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.search.GroupSearch;
import dev.nearkin.server.access.Permission;
import dev.nearkin.transforms.model.Level;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists and searches groups, and shows one. */
record GroupRoutes(LatestState latest) {
  List<Route> all() {
    return List.of(
        Route.get(
            "/groups",
            Permission.VIEW,
            this::list,
            "level",
            "min_size",
            "with_conflicts",
            "sort",
            "offset",
            "limit"),
        Route.get("/groups/{group}", Permission.VIEW, this::show, "level", "offset", "limit"),
        Route.get(
            "/search",
            Permission.VIEW,
            this::search,
            "q",
            "level",
            "min_size",
            "with_conflicts",
            "offset",
            "limit"));
  }

  private Object list(Call call) {
    Slice slice = latest.slice(call);
    Level level = call.level();
    int minSize = call.whole("min_size", 2, 2, Integer.MAX_VALUE);
    boolean conflicts = call.flag("with_conflicts");
    PageOfRows<GroupSummary> pager = new PageOfRows<>(call);
    groups(slice, level).stream()
        .filter(group -> group.size() >= minSize && (!conflicts || group.conflicts() > 0))
        .sorted(order(call))
        .forEachOrdered(pager);
    return withNotice(call, slice, pager.toJson(summarizer(slice, level, pager.kept())::apply));
  }

  private List<GroupSummary> groups(Slice slice, Level level) {
    return latest.remember(slice, "groups " + level, () -> Groups.largestFirst(slice, level));
  }

  private static Comparator<GroupSummary> order(Call call) {
    return switch (call.choice(
        "sort", "size", List.of("size", "lowest_similarity", "conflicts", "changed"))) {
      case "lowest_similarity" -> Comparator.comparingDouble(GroupSummary::lowestSimilarity);
      case "conflicts" -> Comparator.comparingInt(GroupSummary::conflicts).reversed();
      case "changed" -> Comparator.comparingInt(GroupSummary::version).reversed();
      default -> Comparator.comparingInt(GroupSummary::size).reversed();
    };
  }

  private Object search(Call call) {
    PageOfRows<GroupSearch.Found> pager = new PageOfRows<>(call);
    Slice slice = latest.slice(call);
    Level level = call.level();
    int minSize = call.whole("min_size", 1, 1, Integer.MAX_VALUE);
    Set<String> conflicting =
        call.flag("with_conflicts")
            ? groups(slice, level).stream()
                .filter(group -> group.conflicts() > 0)
                .map(GroupSummary::id)
                .collect(Collectors.toSet())
            : null;
    Predicate<Member> wanted =
        member ->
            member.size() >= minSize
                && (conflicting == null || conflicting.contains(member.group()));
    GroupSearch search =
        ArgumentFault.check(
            "q",
            () ->
                GroupSearch.of(
                    slice, level, call.text("q"), wanted, pager.offset(), pager.limit()));
    Map<String, Object> page =
        pager.toJson(
            search.total(),
            search.page().stream()
                .map(
                    found ->
                        Json.object(
                            "group", found.group(),
                            "size", found.size(),
                            "hits", found.hits(),
                            "document", Json.name(found.best()),
                            "snippet", found.snippet().parts()))
                .toList());
    return withNotice(call, slice, page);
  }

  private Object withNotice(Call call, Slice slice, Map<String, Object> page) {
    page.put("notice", ConceptNotice.of(latest, slice, call.level()).orElse(null));
    return page;
  }

  private Object show(Call call) {
    Slice slice = latest.slice(call);
    Group group =
        find(slice, call.has("level") ? call.level() : null, call.text("group"))
            .orElseThrow(
                () ->
                    new RefusedRequest(RefusedRequest.NOT_FOUND, "This domain has no such group."));
    GroupDetails details = new GroupDetails(slice, group);
    Map<String, Object> answer =
        summarizer(slice, group.level(), List.of(group.summary())).apply(group.summary());
    answer.put("level", group.level().key());
    answer.put("members", details.members(call));
    answer.putAll(details.edges());
    answer.put("links", group.level() == Level.CONCEPT ? details.links() : List.of());
    answer.put("history", details.history());
    return answer;
  }

  /** Finds a group by its whole id only. A command also accepts a prefix, or a member's name. */
  private static Optional<Group> find(Slice slice, @Nullable Level level, String id) {
    try {
      return Optional.of(Group.named(slice, level, id))
          .filter(group -> group.summary().id().equals(id));
    } catch (UsageException unknown) {
      return Optional.empty();
    }
  }

  /** Describes any of these groups, after one pass for them all. */
  private static Function<GroupSummary, Map<String, Object>> summarizer(
      Slice slice, Level level, List<GroupSummary> groups) {
    Captions captions = Captions.of(slice.state(), groups.stream().map(GroupSummary::pivot));
    Map<String, ConceptGroups.Description> concepts =
        level == Level.CONCEPT ? ConceptGroups.describe(slice, groups) : Map.of();
    return group ->
        Json.object(
            "group",
            group.id(),
            "size",
            group.size(),
            "pivot",
            Json.name(group.pivot()),
            "conflicts",
            group.conflicts(),
            "lowest_similarity",
            group.lowestSimilarity(),
            "founded",
            group.founded(),
            "changed",
            group.version(),
            "concept",
            concepts.get(group.id()),
            "excerpt",
            captions.opening(group.pivot()),
            "caption",
            captions.caption(group.pivot()));
  }
}

package dev.nearkin.server.api;

import dev.nearkin.pipelines.jobs.threads.ThreadJob;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.ThreadBuild;
import dev.nearkin.pipelines.query.ThreadSummary;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.ThreadRow;
import dev.nearkin.server.access.Permission;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Email threads, and which of their emails have to be read. */
record ThreadRoutes(LatestState latest, Changes changes) {
  private record Written(long ordinal, String domain, int run) {}

  List<Route> all() {
    return List.of(
        Route.get("/threads", Permission.VIEW, this::list, "q", "offset", "limit"),
        Route.get("/threads/{thread}", Permission.VIEW, this::show, "to_read", "offset", "limit"),
        Route.postForEveryDomain("/threads/build", this::build));
  }

  private Object list(Call call) {
    Slice slice = latest.slice(call);
    Optional<ThreadBuild> build = ThreadBuild.of(slice);
    List<ThreadSummary> threads =
        latest.remember(slice, "threads", () -> build.map(ThreadBuild::threads).orElse(List.of()));
    PageOfRows<ThreadSummary> pager = new PageOfRows<>(call);
    threads.stream()
        .filter(each -> call.finds(each.top().subject(), each.top().sender(), each.top().thread()))
        .forEachOrdered(pager);
    Map<String, Object> page = pager.toJson(ThreadRoutes::describe);
    page.putAll(
        Json.object(
            "threads", threads.size(),
            "emails", threads.stream().mapToLong(ThreadSummary::emails).sum(),
            "to_read", threads.stream().mapToLong(ThreadSummary::toRead).sum(),
            "spare", threads.stream().mapToLong(ThreadSummary::spare).sum(),
            "built", build.isPresent(),
            "notice", notice(slice)));
    return page;
  }

  private Object show(Call call) {
    Slice slice = latest.slice(call);
    String thread = call.text("thread");
    List<ThreadRow> tree = ThreadBuild.of(slice).map(build -> build.tree(thread)).orElse(List.of());
    if (tree.isEmpty()) {
      throw new RefusedRequest(RefusedRequest.NOT_FOUND, "There is no thread \"" + thread + "\".");
    }
    List<ThreadRow> toRead = tree.stream().filter(ThreadRow::isToRead).toList();
    PageOfRows<ThreadRow> pager = new PageOfRows<>(call);
    (call.flag("to_read") ? toRead : tree).forEach(pager);
    Captions captions =
        Captions.ofEmails(slice.state(), pager.kept().stream().map(ThreadRow::identity));
    Map<String, Object> page = pager.toJson(email -> describe(email, captions));
    page.putAll(
        Json.object(
            "subject", tree.get(0).subject(),
            "emails", tree.size(),
            "to_read", toRead.size(),
            "notice", notice(slice)));
    return page;
  }

  private Object build(Call call) {
    return changes.start(
        "threads",
        call,
        task ->
            Json.object(
                "changed",
                new ThreadJob(latest.workspace(), task).build(false, call.user()).changed()));
  }

  /** Says when the build is missing or out of date. A run in another domain does not count. */
  private static @Nullable String notice(Slice slice) {
    ThreadBuild build = ThreadBuild.of(slice).orElse(null);
    if (build == null) {
      return "The emails have not been threaded yet.";
    }
    long changed =
        slice
            .scan(Table.DOCUMENTS, Written.class)
            .count(each -> slice.includes(each.domain) && each.run > build.row().run());
    return changed == 0
        ? null
        : "Documents have changed since the emails were threaded, so any new ones are missing.";
  }

  private static Object describe(ThreadSummary thread) {
    return Json.object(
        "thread", thread.top().thread(),
        "subject", thread.top().subject(),
        "sender", thread.top().sender(),
        "emails", thread.emails(),
        "to_read", thread.toRead(),
        "first", Objects.toString(thread.first(), null),
        "last", Objects.toString(thread.last(), null));
  }

  private static Object describe(ThreadRow email, Captions captions) {
    return Json.object(
        "document", Json.name(email.identity()),
        "parent", name(email.parent(), email.parentVersion()),
        "depth", email.depth(),
        "action", email.action(),
        "sender", email.sender(),
        "sent", Objects.toString(email.sent(), null),
        "subject", email.subject(),
        "excerpt", captions.opening(email.identity()),
        "attachments", email.attachments().size(),
        "inclusive", email.inclusive(),
        "reason", email.reason(),
        "covered_by", name(email.coveredBy(), email.coveredByVersion()),
        "duplicate_of", name(email.duplicateOf(), email.duplicateOfVersion()),
        "altered_in", name(email.alteredIn(), email.alteredInVersion()),
        "altered_words", email.alteredWords());
  }

  private static @Nullable Object name(@Nullable String id, @Nullable String version) {
    return id == null ? null : Json.name(id, Objects.requireNonNullElse(version, ""));
  }
}

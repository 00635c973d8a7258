package dev.nearkin.pipelines.query.verify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.StoredDocument;
import dev.nearkin.pipelines.query.ThreadBuild;
import dev.nearkin.pipelines.table.ThreadRow;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.mail.BodySentences;
import dev.nearkin.transforms.internal.mail.Email;
import dev.nearkin.transforms.internal.text.Sentences;
import dev.nearkin.transforms.internal.text.TextCover;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Checks the last thread build, and compares each covered body with its cover's again. */
final class ThreadCheck {
  private static final int PAIRS_AT_ONCE = 1_000;

  private record Place(String thread, String message, boolean toRead) {}

  private ThreadCheck() {}

  static void run(Snapshot state, Consumer<String> fault) {
    ThreadBuild build = ThreadBuild.of(Slice.of(state)).orElse(null);
    if (build == null) {
      return;
    }
    Map<Long, Place> places = new HashMap<>();
    build.forEachEmail(
        each ->
            places.put(each.ordinal(), new Place(each.thread(), each.message(), each.isToRead())));
    Consumer<ThreadRow> wrong =
        email ->
            fault.accept(
                "\"%s\" is left unread, but no inclusive email shows it. To mend that: %s"
                    .formatted(
                        email.identity(),
                        state.workspace().command("threads", "build", "--fresh")));
    List<ThreadRow> covered = new ArrayList<>();
    build.forEachEmail(
        each -> {
          Place first = places.get(each.duplicateOfOrdinal());
          Place cover = places.get(each.coveredByOrdinal());
          if (each.spare()) {
            if (first == null
                || !first.message.equals(each.message())
                || (each.inclusive() && !first.toRead)) {
              wrong.accept(each);
            }
          } else if (!each.inclusive()) {
            if (cover == null || !cover.toRead || !cover.thread.equals(each.thread())) {
              wrong.accept(each);
            } else if (covered.add(each) && covered.size() == PAIRS_AT_ONCE) {
              compare(state, covered, wrong);
            }
          }
        });
    compare(state, covered, wrong);
  }

  private static void compare(Snapshot state, List<ThreadRow> covered, Consumer<ThreadRow> wrong) {
    List<Long> ordinals =
        covered.stream()
            .flatMap(each -> Stream.of(each.ordinal(), requireNonNull(each.coveredByOrdinal())))
            .toList();
    Map<Long, Sentences> bodies = new HashMap<>();
    StoredDocument.fetch(state, ordinals)
        .forEach(
            (ordinal, stored) -> {
              List<String> headers = requireNonNullElse(stored.row().headers(), List.of());
              String body = Email.of(headers, stored.document().text()).body();
              bodies.put(ordinal, BodySentences.of(body));
            });
    for (ThreadRow each : covered) {
      Sentences outer = bodies.get(each.coveredByOrdinal());
      Sentences inner = bodies.get(each.ordinal());
      if (outer == null || inner == null || !TextCover.holds(outer, inner)) {
        wrong.accept(each);
      }
    }
    covered.clear();
  }
}

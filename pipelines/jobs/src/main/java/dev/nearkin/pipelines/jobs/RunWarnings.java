package dev.nearkin.pipelines.jobs;

import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.Locale;
import java.util.function.Consumer;

/** What a run has done as it was told, although the user may well have meant something else. */
final class RunWarnings {
  private record InDomain(long ordinal, boolean deleted, String domain) {}

  private RunWarnings() {}

  static void note(RunRequest request, Outcome outcome, Consumer<String> note) {
    long opened = outcome.counts().get(Counts.LOST_READERS);
    if (opened > 0) {
      note.accept(
          "Warning: everyone may now read %s that had readers and came again without. To close that, deliver the readers again."
              .formatted(documents(opened)));
    }
    long strays = outcome.counts().get(Counts.WITHOUT_DOMAIN);
    if (strays > 0 && request.domain() == null && hasDomains(outcome.state())) {
      note.accept(
          "Warning: this workspace has domains, and %s went to the empty one. To name another, run just their files with: --domain NAME --sync"
              .formatted(documents(strays)));
    }
  }

  /** Only the documents tell whether a pipeline's collection had domains. */
  private static boolean hasDomains(Snapshot state) {
    if (Settings.namesDomains(state.manifest())) {
      return true;
    }
    try (Rows<InDomain> documents = state.scan(Table.DOCUMENTS, 0, InDomain.class)) {
      return state.scan(Table.SOURCES).count(SourceRow::isCollection) > 0
          && documents.count(row -> !row.deleted && !row.domain.isEmpty()) > 0;
    }
  }

  private static String documents(long count) {
    return String.format(Locale.ROOT, count == 1 ? "%,d document" : "%,d documents", count);
  }
}

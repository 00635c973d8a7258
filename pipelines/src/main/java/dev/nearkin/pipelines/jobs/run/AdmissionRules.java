package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.jobs.parts.StoredHolds;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.transforms.model.DocumentId;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of one identity.
 *
 * @param fresh whether the run starts again, and keeps only stored documents that are under hold
 * @param superseded the sources that this run reads again
 * @param swept with {@code --sync}, the sources whose documents count as gone unless delivered
 */
record AdmissionRules(
    int run, boolean fresh, Set<Integer> superseded, Set<Integer> swept, StoredHolds holds)
    implements Serializable {

  /** Whether a stored document needs a verdict even if this run does not deliver it. */
  boolean concerns(DocumentId id, List<Integer> files, boolean hold) {
    return fresh ? hold || holds.get().cover(id) : files.stream().anyMatch(swept::contains);
  }

  /**
   * @param delivered this run's records with the identity, in encounter order
   * @param rejected whether a record with the identity was rejected, and so has not gone
   */
  void decide(
      @Nullable DocumentRow stored,
      List<DocumentRow> delivered,
      boolean rejected,
      Consumer<Admission> out) {
    if (!delivered.isEmpty()) {
      out.accept(admit(stored, firstOf(delivered, out)));
    } else if (stored != null
        && concerns(stored.identity(), stored.files(), stored.hold())
        && (fresh || !rejected)) {
      out.accept(absent(stored));
    }
  }

  /** The first record, as delivered by every file that has its content. */
  private DocumentRow firstOf(List<DocumentRow> delivered, Consumer<Admission> out) {
    DocumentRow first = delivered.get(0);
    if (delivered.size() == 1) {
      return first;
    }
    Set<Integer> files = new TreeSet<>(first.files());
    for (DocumentRow later : delivered.subList(1, delivered.size())) {
      if (later.hasContentOf(first)) {
        files.addAll(later.files());
        first = first.protectedAs(later);
        out.accept(new Admission(Verdict.REPEATED, later));
      } else {
        out.accept(new Admission(Verdict.REJECTED, later, first.source()));
      }
    }
    return first.withFiles(List.copyOf(files), run);
  }

  private Admission admit(@Nullable DocumentRow stored, DocumentRow delivered) {
    if (stored == null || (fresh && !holds.get().keep(stored))) {
      return new Admission(Verdict.ADDED, delivered);
    }
    if (fresh) {
      return new Admission(Verdict.ADDED, delivered.keepingTextsOf(stored));
    }
    if (!delivered.hasContentOf(stored)) {
      return new Admission(Verdict.REPLACED, delivered.following(stored));
    }
    Set<Integer> files = new TreeSet<>(stored.files());
    files.removeIf(file -> superseded.contains(file) || swept.contains(file));
    files.addAll(delivered.files());
    return new Admission(
        delivered.hasMetadataOf(stored) ? Verdict.UNCHANGED : Verdict.UPDATED,
        delivered.following(stored).withFiles(List.copyOf(files), run));
  }

  private Admission absent(DocumentRow stored) {
    if (fresh) {
      return new Admission(Verdict.CARRIED, stored.restarted(run));
    }
    List<Integer> files = stored.files().stream().filter(file -> !swept.contains(file)).toList();
    if (!files.isEmpty()) {
      return new Admission(Verdict.REFILED, stored.withFiles(files, run));
    }
    return holds.get().keep(stored)
        ? new Admission(Verdict.HELD, stored)
        : new Admission(Verdict.DELETED, stored.asDeletionRecord(run));
  }
}

package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.read.Reject;
import dev.nearkin.pipelines.read.decode.Sha256;
import dev.nearkin.pipelines.read.fields.BadValue;
import dev.nearkin.pipelines.read.fields.FieldLimits;
import dev.nearkin.pipelines.read.natives.ExtrasBuilder;
import dev.nearkin.pipelines.read.source.Place;
import dev.nearkin.pipelines.read.source.RecordSink;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.standin.ExtraKind;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * A pipeline's collection of documents as a source. It is numbered like a file of records, and its
 * documents are the records.
 *
 * @param earlier the numbers of the collections that earlier runs took
 */
record CollectionSource(int number, Set<Integer> earlier) implements Serializable {
  private static final String NAME = "(pipeline)";

  /** The next source of a workspace. */
  static CollectionSource after(Snapshot base) {
    return new CollectionSource(
        base.manifest().nextSource(),
        SourcePlan.numbers(base.scan(Table.SOURCES).toList(SourceRow::isCollection)));
  }

  SourceFile asFile() {
    return new SourceFile(number, "", NAME, "", true, 0, 0);
  }

  SourceRow row(int run) {
    return new SourceRow(number, run, SourceRow.SWEPT, "", NAME, "", true, 0, 0, "{}", null);
  }

  /**
   * Hands over the document that has this position, from 0, in the collection's order. Past the
   * limits of a file's record, it is a reject too.
   */
  void deliver(Document document, long position, Sha256 sha256, RecordSink sink) {
    try {
      FieldLimits.checkIdentity(document.id(), document.parent());
    } catch (BadValue e) {
      String reason = String.valueOf(e.getMessage());
      sink.reject(new Reject(asFile().ordinal(position), NAME, position + 1, null, reason, false));
      return;
    }
    sink.accept(record(document, position, sha256));
  }

  private SourceRecord record(Document document, long position, Sha256 sha256) {
    byte[] ofText = sha256.of(document.utf8());
    byte[] digest = document.sourceDigest() == null ? ofText : document.sourceDigest();
    // Nothing is known of what a file holds beyond its text, so only the same bytes are a copy.
    List<String> extras =
        Arrays.equals(digest, ofText)
            ? List.of()
            : new ExtrasBuilder().add(ExtraKind.BYTES, Arrays.toString(digest)).build();
    return new SourceRecord(
        asFile().ordinal(position),
        document.id(),
        new Place(NAME, position + 1),
        document.utf8(),
        digest,
        document.unreadable() ? "it was unreadable where the pipeline read it" : null,
        document.kind(),
        document.parent(),
        null,
        null,
        null,
        null,
        false,
        false,
        null,
        null,
        null,
        false,
        extras,
        null,
        null,
        document.mailHeaders());
  }
}

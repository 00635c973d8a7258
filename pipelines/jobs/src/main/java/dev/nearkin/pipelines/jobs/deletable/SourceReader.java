package dev.nearkin.pipelines.jobs.deletable;

import dev.nearkin.pipelines.jobs.export.writers.FilteredCopy;
import dev.nearkin.pipelines.jobs.run.SourcePlan;
import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Sha256;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.read.decode.ZipEntries;
import dev.nearkin.pipelines.read.fields.InputFormat;
import dev.nearkin.pipelines.read.records.LinkedPaths;
import dev.nearkin.pipelines.read.records.RecordFile;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.pipelines.table.SourceRow;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;

/** Looks into a source as it is now, with the settings that it was read with. */
record SourceReader(SourceRow source) {
  ContentKey digest() throws IOException {
    try (InputStream in = StoredBytes.open(source.path())) {
      return digestOf(in);
    }
  }

  /** Whether it has no reject, and every document passes the test. Each is shown to the test. */
  boolean allDocuments(Predicate<SourceRecord> test) {
    boolean[] all = {true};
    FilteredCopy.read(
        source.file(), settings(), record -> all[0] &= test.test(record), reject -> all[0] = false);
    return all[0];
  }

  /** Whether each file of an archive passes the test, also those that a run takes for litter. */
  boolean allEntries(Predicate<ContentKey> test) throws IOException {
    if (Compression.extension(source.name()).equals("7z")) {
      return allEntriesOfSevenZip(test);
    }
    try (InputStream in = new BufferedInputStream(Compression.open(source.path()));
        ArchiveInputStream<?> archive = new ArchiveStreamFactory().createArchiveInputStream(in)) {
      for (ArchiveEntry entry; (entry = archive.getNextEntry()) != null; ) {
        if (!entry.isDirectory() && !test.test(digestOf(archive))) {
          return false;
        }
      }
      return true;
    }
  }

  private boolean allEntriesOfSevenZip(Predicate<ContentKey> test) throws IOException {
    try (Content content = Content.ofFile(source.path());
        SevenZFile archive = ZipEntries.openSevenZip(content)) {
      for (SevenZArchiveEntry entry; (entry = archive.getNextEntry()) != null; ) {
        if (!entry.isDirectory() && !test.test(digestOf(archive.getInputStream(entry)))) {
          return false;
        }
      }
      return true;
    }
  }

  /** Whether it is a file of records with columns or sheets that a run does not read. */
  boolean hasUnreadFields() throws IOException {
    Optional<RecordFile> opened = RecordFile.open(source.file(), settings());
    if (opened.isEmpty()) {
      return false;
    }
    RecordFile records = opened.get();
    Set<String> read =
        records.names().all().stream().map(ColumnSelection::key).collect(Collectors.toSet());
    boolean[] found = {records.names().format() == InputFormat.XLSX};
    RowReader.drain(
        () -> records.rows(ColumnSelection.all()),
        0,
        row -> {
          found[0] |=
              row.fault() != null
                  || !row.names().stream().map(ColumnSelection::key).allMatch(read::contains);
          return !found[0];
        });
    return found[0];
  }

  /** Gives the paths of the texts and natives that a load file names. */
  void forEachLinkedFile(Consumer<String> action) {
    SourceFile file = source.file();
    ReadSettings settings = settings();
    Optional<RecordFile> records = RecordFile.tryOpenLoadFile(file, settings);
    if (records.isPresent()) {
      LinkedPaths paths = new LinkedPaths(file, settings);
      records.get().forEachLink(written -> paths.find(written).ifPresent(action));
    }
  }

  private ReadSettings settings() {
    return SourcePlan.settingsOf(source.readWith());
  }

  private static ContentKey digestOf(InputStream in) throws IOException {
    return ContentKey.ofBytes(new Sha256().ofCopy(in, OutputStream.nullOutputStream()));
  }
}

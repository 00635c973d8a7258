package dev.nearkin.pipelines.jobs.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;

import dev.nearkin.pipelines.read.source.Place;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.table.DocumentRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Test;

/** The rows of the table in their order, then repeats, then what a second reading may change. */
public class AdmissionRulesTest {
  private static final int OWN_FILE = 1;
  private static final int OTHER_FILE = 2;

  private final Row stored = new Row(OWN_FILE, "own.jsonl", "old");
  private final Set<Integer> superseded = new HashSet<>();
  private final Set<Integer> swept = new HashSet<>();
  private final Map<Integer, Integer> earlier = new HashMap<>();
  private final Set<Integer> otherReaders = new HashSet<>();
  private final Set<Long> rejectedBefore = new HashSet<>();
  private boolean fresh;
  private boolean ledgerHolds;
  private boolean unread;

  @Test
  public void aNewIdentityIsAdded() {
    Row incoming = changed("new").readers("ann").held();
    DocumentRow row = only(Verdict.ADDED, decide(null, incoming));
    assertThat(row.ordinal(), is(incoming.ordinal()));
    assertThat(row.readers(), contains("ann"));
    assertThat(row.hold(), is(true));
  }

  @Test
  public void aChangedFileBringsADeletedDocumentBackAsANewOne() {
    Row incoming = changed("old");
    DocumentRow row = only(Verdict.ADDED, decide(stored.build().asDeletionRecord(1), incoming));
    assertThat(row.ordinal(), is(incoming.ordinal()));
  }

  @Test
  public void aFreshStartKeepsTheOldTextAndTheHoldOfAHeldDocument() {
    fresh = true;
    DocumentRow row = only(Verdict.ADDED, decide(stored.held().build(), changed("new")));
    assertThat(row.earlierTexts(), contains(stored.ordinal()));
    assertThat(row.hold(), is(true));
  }

  @Test
  public void aFreshStartKeepsNothingOfADocumentThatIsNotHeld() {
    fresh = true;
    DocumentRow row = only(Verdict.ADDED, decide(stored.readers("ann").build(), changed("new")));
    assertThat(row.earlierTexts(), is(empty()));
    assertThat(row.readers(), is(nullValue()));
  }

  @Test
  public void aRereadThatLostAFileKeepsTheStoredContentAndProtections() {
    DocumentRow before = stored.readers("ann").held().build();
    DocumentRow row = only(Verdict.RETAINED, decide(before, reread("").unreadable()));
    assertThat(row.hasContentOf(before), is(true));
    assertThat(row.hasMetadataOf(before), is(true));
    assertThat(row.textKey(), is(before.textKey()));
  }

  @Test
  public void aRereadOfTheSameContentLiftsNoProtection() {
    DocumentRow before = stored.readers("ann").held().signed().build();
    DocumentRow row = only(Verdict.UNCHANGED, decide(before, reread("old")));
    assertThat(row.hasMetadataOf(before), is(true));
  }

  @Test
  public void aRereadWithOtherContentReplacesTheTextAndLiftsNoProtection() {
    DocumentRow before = stored.readers("ann").held().signed().build();
    DocumentRow row = only(Verdict.REPLACED, decide(before, reread("new")));
    assertThat(row.earlierTexts(), contains(before.textKey()));
    assertThat(row.hasMetadataOf(before), is(true));
  }

  @Test
  public void aChangedFileWithTheSameContentSetsEveryProtection() {
    DocumentRow before = stored.readers("ann").held().signed().build();
    Row incoming = changed("old");
    DocumentRow row = only(Verdict.UPDATED, decide(before, incoming));
    assertThat(row.hasMetadataOf(incoming.build()), is(true));
    assertThat(row.textKey(), is(before.textKey()));
  }

  @Test
  public void theSameContentAndMetadataChangeOnlyTheFiles() {
    Row incoming = changed("old");
    DocumentRow row = only(Verdict.UNCHANGED, decide(stored.alsoIn(OTHER_FILE).build(), incoming));
    assertThat(row.files(), contains(OTHER_FILE, incoming.number));
  }

  @Test
  public void aChangedFileWithOtherContentReplacesEverythingButTheHold() {
    DocumentRow before = stored.readers("ann").held().signed().build();
    DocumentRow row = only(Verdict.REPLACED, decide(before, changed("new").readers("bob")));
    assertThat(row.ordinal(), is(before.ordinal()));
    assertThat(row.earlierTexts(), contains(before.textKey()));
    assertThat(row.readers(), contains("bob"));
    assertThat(row.signed(), is(false));
    assertThat(row.hold(), is(true));
  }

  @Test
  public void aFreshStartKeepsAnAbsentDocumentOnlyIfItIsHeld() {
    fresh = true;
    assertThat(decide(stored.build()), is(empty()));
    ledgerHolds = true;
    DocumentRow row = only(Verdict.CARRIED, decide(stored.build()));
    assertThat(row.textKey(), is(stored.ordinal()));
    assertThat(row.files(), is(empty()));
  }

  @Test
  public void syncSparesADocumentThatCouldNotBeRead() {
    swept.add(OWN_FILE);
    unread = true;
    assertThat(verdicts(decide(stored.build())), contains(Verdict.SPARED));
  }

  @Test
  public void syncKeepsADocumentThatAnotherFileStillHas() {
    swept.add(OWN_FILE);
    DocumentRow row = only(Verdict.REFILED, decide(stored.alsoIn(OTHER_FILE).build()));
    assertThat(row.files(), contains(OTHER_FILE));
  }

  @Test
  public void syncKeepsADocumentThatTheLedgerOrItsOwnFieldHolds() {
    swept.add(OWN_FILE);
    ledgerHolds = true;
    assertThat(verdicts(decide(stored.build())), contains(Verdict.HELD));
    ledgerHolds = false;
    assertThat(verdicts(decide(stored.held().build())), contains(Verdict.HELD));
  }

  @Test
  public void syncDeletesADocumentThatHasGone() {
    swept.add(OWN_FILE);
    assertThat(only(Verdict.DELETED, decide(stored.build())).deleted(), is(true));
  }

  @Test
  public void anAbsentDocumentStaysUnlessSyncCoversItsFile() {
    superseded.add(OWN_FILE);
    swept.add(OTHER_FILE);
    assertThat(decide(stored.build()), is(empty()));
  }

  @Test
  public void repeatsAddTheirProtectionsAndOtherContentIsRejected() {
    List<Admission> all =
        decide(
            null,
            new Row(10, "a.jsonl", "new").readers("ann"),
            new Row(11, "b.jsonl", "new").readers("bob").held(),
            new Row(12, "c.jsonl", "other").signed());
    assertThat(verdicts(all), contains(Verdict.REPEATED, Verdict.REJECTED, Verdict.ADDED));
    DocumentRow row = all.get(2).row();
    assertThat(row.files(), contains(10, 11));
    assertThat(row.readers(), contains("bob"));
    assertThat(row.hold(), is(true));
    assertThat(row.signed(), is(false));
  }

  @Test
  public void aRereadBringsNoDeletedDocumentBack() {
    DocumentRow deleted = stored.build().asDeletionRecord(1);
    assertThat(verdicts(decide(deleted, reread("old"))), contains(Verdict.IGNORED));
  }

  @Test
  public void aRereadDoesNotUndoAReplacementByAnotherFile() {
    assertThat(verdicts(decide(stored.build(), rereadOther("older"))), contains(Verdict.IGNORED));
  }

  @Test
  public void aChangedFileWinsOverAnEarlierReread() {
    Row later = new Row(12, "later.jsonl", "new");
    List<Admission> all = decide(stored.build(), reread("old"), later);
    assertThat(verdicts(all), contains(Verdict.IGNORED, Verdict.REPLACED));
    assertThat(all.get(1).textKey(), is(later.ordinal()));
  }

  @Test
  public void aRecordThatWasRejectedForItsIdIsRejectedAgain() {
    rejectedBefore.add(SourceFile.moved(0, OTHER_FILE));
    assertThat(verdicts(decide(stored.build(), rereadOther("other"))), contains(Verdict.REJECTED));
  }

  @Test
  public void anotherFilesDocumentTakesTheIdOfOneThatHasGoneWithItsOwnReaders() {
    swept.add(OWN_FILE);
    Row incoming = rereadOther("other").readers("bob");
    DocumentRow row = only(Verdict.REPLACED, decide(stored.readers("ann").build(), incoming));
    assertThat(row.readers(), contains("bob"));
  }

  @Test
  public void readersFromAnotherColumnReplaceTheStoredOnes() {
    Row incoming = reread("old").readers("bob");
    otherReaders.add(incoming.number);
    DocumentRow row = only(Verdict.UPDATED, decide(stored.readers("ann").build(), incoming));
    assertThat(row.readers(), contains("bob"));
  }

  @Test
  public void anotherColumnWithoutReadersLiftsThemOnlyIfNoOtherFileHasTheDocument() {
    Row incoming = reread("old");
    otherReaders.add(incoming.number);
    DocumentRow alone = only(Verdict.UPDATED, decide(stored.readers("ann").build(), incoming));
    assertThat(alone.readers(), is(nullValue()));
    DocumentRow shared =
        only(Verdict.UNCHANGED, decide(stored.alsoIn(OTHER_FILE).build(), incoming));
    assertThat(shared.readers(), contains("ann"));
  }

  @Test
  public void anotherFilesFormerRejectCanOnlyNarrowTheReaders() {
    rejectedBefore.add(SourceFile.moved(0, OTHER_FILE));
    Row incoming = rereadOther("old").readers("bob", "cy");
    DocumentRow row = only(Verdict.UPDATED, decide(stored.readers("ann", "bob").build(), incoming));
    assertThat(row.readers(), contains("bob"));
  }

  /** A record from the stored document's file, which has changed. */
  private Row changed(String text) {
    superseded.add(OWN_FILE);
    return new Row(10, "own.jsonl", text);
  }

  private Row reread(String text) {
    earlier.put(10, OWN_FILE);
    return changed(text);
  }

  private Row rereadOther(String text) {
    earlier.put(11, OTHER_FILE);
    superseded.add(OTHER_FILE);
    return new Row(11, "other.jsonl", text);
  }

  private List<Admission> decide(DocumentRow before, Row... rows) {
    Rereads rereads = new Rereads(earlier, otherReaders, rejectedBefore, Map.of());
    List<IncomingRecord> records =
        Stream.of(rows).map(row -> new IncomingRecord(row.build(), row.place, false)).toList();
    List<Admission> out = new ArrayList<>();
    new AdmissionRules(2, fresh, false, superseded, swept, Set.of(), rereads, id -> ledgerHolds)
        .decide(before, records, unread, out::add);
    return out;
  }

  private static List<Verdict> verdicts(List<Admission> admissions) {
    return admissions.stream().map(Admission::verdict).toList();
  }

  private static DocumentRow only(Verdict verdict, List<Admission> admissions) {
    assertThat(verdicts(admissions), contains(verdict));
    return admissions.get(0).row();
  }

  /** Builds the row of a file's first record. */
  private static final class Row {
    private final int number;
    private final Place place;
    private final byte[] text;
    private final List<Integer> files = new ArrayList<>();
    private List<String> readers;
    private String unreadable;
    private boolean signed;
    private boolean hold;

    Row(int number, String file, String text) {
      this.number = number;
      this.text = text.getBytes(UTF_8);
      place = new Place(file, 1);
      files.add(number);
    }

    Row readers(String... names) {
      readers = List.of(names);
      return this;
    }

    Row held() {
      hold = true;
      return this;
    }

    Row signed() {
      signed = true;
      return this;
    }

    Row unreadable() {
      unreadable = "its text file has gone";
      return this;
    }

    Row alsoIn(int file) {
      files.add(file);
      return this;
    }

    long ordinal() {
      return SourceFile.moved(0, number);
    }

    DocumentRow build() {
      return new DocumentRow(
          ordinal(),
          1,
          false,
          "",
          "id",
          "",
          place.source(),
          List.copyOf(files),
          ordinal(),
          1,
          text.length,
          Arrays.hashCode(text),
          List.of(),
          text,
          unreadable,
          "document",
          null,
          readers,
          null,
          null,
          null,
          signed,
          hold,
          null,
          null,
          null,
          List.of(),
          null,
          null);
    }
  }
}

package dev.nearkin.pipelines.read;

import static dev.nearkin.pipelines.read.CountingStore.BUCKET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.pipelines.read.split.StagedList;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.testing.TestRunner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.junit.Rule;
import org.junit.Test;

/** What reading asks of an object store does not grow with the number of pieces. */
public class ObjectStoreReadingTest {
  private static final String PARQUET = BUCKET + "/a.parquet";
  private static final int LINKED_ROWS = 200;

  @Rule public final CountingStore store = new CountingStore();

  @Test
  public void aLoadFilesVolumeIsListedOnceForAllItsPieces() {
    assertListedOnce(
        "/vol/data/a.dat",
        "þControl Numberþ\u0014þText Pathþ\n"
            + lines(row -> "þ%dþ\u0014þtext\\%d.TXTþ".formatted(row, row)));
  }

  @Test
  public void soIsThatOfRecordsThatNameTheirTextFiles() {
    assertListedOnce(
        "/vol/a.jsonl",
        lines(
            row ->
                "{\"id\":%d,\"file\":\"text/%d.TXT\",\"more\":\"%s\"}"
                    .formatted(row, row, "x".repeat(1000))),
        Field.TEXT_PATH,
        "file");
  }

  @Test
  public void ofTwoObjectsThatDifferInCaseARowGetsTheOneThatItSpells() {
    put("/vol/TEXT/A.txt", "upper");
    put("/vol/TEXT/a.txt", "lower");
    put(
        "/vol/a.dat",
        "þControl Numberþ\u0014þText Pathþ\nþ1þ\u0014þTEXT\\a.txtþ\nþ2þ\u0014þTEXT\\A.txtþ\nþ3þ\u0014þtext\\a.txtþ\n");

    for (int pieceBytes : List.of(1, 1 << 20)) {
      assertThat(
          Reading.inPieces(pieceBytes, BUCKET + "/vol/a.dat").texts(),
          contains("lower", "upper", "upper"));
    }
  }

  @Test
  public void aPieceOfARowGroupFetchesNoEarlierPage() throws IOException {
    List<String> texts = numbered(4_000, row -> row + "x".repeat(8_000));
    store.objects.put(PARQUET, new OneRowGroup().strings("text", texts, 64).finish());

    Reading reading = Reading.inPieces(3 << 20, PARQUET);

    assertThat(reading.texts().equals(texts), is(true));
    assertFetchedLittle(reading);
  }

  @Test
  public void norDoesItOfAColumnOfLists() throws IOException {
    List<List<String>> readers =
        numbered(2_000, row -> numbered(3, i -> i + "x".repeat(5_000) + row));
    store.objects.put(
        PARQUET,
        new OneRowGroup()
            .strings("text", numbered(2_000, String::valueOf), 2_000)
            .lists("readers", readers, 100)
            .finish());

    Reading reading = Reading.inPieces(3 << 20, PARQUET);

    assertThat(reading.records.size() + reading.rejects.size(), is(2_000));
    assertFetchedLittle(reading);
  }

  @Test
  public void listsStayWithTheirRowsWhereverPagesAndPiecesEnd() throws IOException {
    Random random = Reading.seeded();
    for (int round = 0; round < 40; round++) {
      List<String> texts = numbered(60, row -> "text " + row);
      List<List<String>> readers =
          numbered(60, row -> numbered(1 + random.nextInt(9), i -> row + "-" + i));
      store.objects.put(
          PARQUET,
          new OneRowGroup()
              .strings("text", texts, 1 + random.nextInt(20))
              .lists("readers", readers, 1 + random.nextInt(20))
              .finish());

      Reading reading = Reading.inPieces(1 + random.nextInt(1_000), PARQUET);

      assertThat(reading.pieces, greaterThan(1));
      assertThat(reading.texts(), is(texts));
      assertThat(reading.records.stream().map(SourceRecord::readers).toList(), is(readers));
    }
  }

  @Test
  public void aLibrarysLongListOfFilesGoesToItsTemporaryFolder() {
    List<String> texts = numbered(1_500, file -> "text " + file);
    texts.forEach(text -> put("/in/" + text + ".txt", text));
    Pipeline pipeline = TestRunner.DIRECT.uncheckedPipeline();
    pipeline.getOptions().setTempLocation(BUCKET + "/tmp/");

    List<Document> read =
        TestRunner.collect(
            pipeline
                .apply(ReadDocuments.from(List.of(BUCKET + "/in")))
                .get(ReadDocuments.DOCUMENTS));
    pipeline.run().waitUntilFinish();

    assertThat(store.list(BUCKET + "/tmp").size(), is(1));
    assertThat(read.stream().map(Document::text).toList(), containsInAnyOrder(texts.toArray()));
  }

  @Test
  public void aStagedListThatHasChangedOrGoneIsRefused() {
    String path = BUCKET + "/list";
    List<String> all = numbered(10_000, String::valueOf);
    StagedList<String> staged = new StagedList<>(all, 3_000, path);
    List<String> read = new ArrayList<>();
    staged.forEach(read::add);
    assertThat(read, is(all));

    store.objects.get(path)[100]++;
    assertThat(
        assertThrows(NearkinException.class, () -> staged.forEach(read::add)).getMessage(),
        startsWith("A worker cannot read " + path + ": it has changed"));
    store.objects.remove(path);
    assertThat(
        assertThrows(NearkinException.class, () -> staged.forEach(read::add)).getMessage(),
        containsString("Every worker must see that folder"));
  }

  /**
   * The rows spell the paths in another case than the store does, and the first one's is missing.
   */
  private void assertListedOnce(String name, String content, Object... settings) {
    put(name, content);
    IntStream.range(1, LINKED_ROWS).forEach(row -> put("/vol/TEXT/" + row + ".txt", "text " + row));

    Reading reading = Reading.inPieces(50_000, BUCKET + name, settings);

    assertThat(reading.pieces, greaterThan(3));
    assertThat(reading.texts(), is(numbered(LINKED_ROWS, row -> row == 0 ? "" : "text " + row)));
    assertThat(reading.get("0").unreadable(), containsString("is missing"));
    assertThat(store.keysListed.get(), is((long) LINKED_ROWS));
    assertThat(store.requests.get(), lessThan(2L * LINKED_ROWS + 40));
  }

  /** The file is gone through once to cut it, and each piece is read a little past its end. */
  private void assertFetchedLittle(Reading reading) {
    assertThat(reading.pieces, greaterThan(9));
    assertThat(store.bytesSent.get(), lessThan(3L * store.objects.get(PARQUET).length));
    assertThat(store.requests.get(), lessThan(20L * reading.pieces));
  }

  private void put(String name, String content) {
    store.objects.put(BUCKET + name, content.getBytes(UTF_8));
  }

  private static String lines(IntFunction<String> line) {
    return numbered(LINKED_ROWS, line).stream().collect(Collectors.joining("\n", "", "\n"));
  }

  private static <T> List<T> numbered(int count, IntFunction<T> element) {
    return IntStream.range(0, count).mapToObj(element).toList();
  }
}

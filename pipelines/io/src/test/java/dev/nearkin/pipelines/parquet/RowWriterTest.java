package dev.nearkin.pipelines.parquet;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.junit.Assert.assertThrows;

import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Pages against Parquet's own column readers and writers. {@code -Dseed=N} tries other rows. */
public final class RowWriterTest {
  private static final long SEED = Long.getLong("seed", 20_260_101L);
  private static final String REASON = "seed " + SEED;
  private static final RowType<Sample> TYPE = RowType.of(Sample.class);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final Random random = new Random(SEED);

  record Sample(
      long key,
      boolean flag,
      int count,
      double score,
      String name,
      @Nullable Boolean maybeFlag,
      @Nullable Integer maybeCount,
      @Nullable Double maybeScore,
      @Nullable Instant maybeTime,
      @Nullable String maybeName,
      List<Long> keys,
      @Nullable List<String> maybeNames) {}

  record Named(long key, String name) {}

  @Test
  public void rowsComeBackAcrossPagesAndRowGroups() throws IOException {
    for (int groupBytes : new int[] {4 << 10, 4 << 20}) {
      List<Sample> rows = samples(60_000);
      Path file = write(rows, groupBytes);
      assertThat(REASON, open(file).footer().getBlocks().size(), greaterThan(1));
      for (int stride : new int[] {1, 7, 23_000}) {
        // Rows are compared after the pass, when the arrays that they were read from hold others.
        List<Sample> wanted = new ArrayList<>();
        List<Sample> found = new ArrayList<>();
        try (RowCursor<Sample> cursor =
            new RowCursor<>(TYPE, 1, file.toString(), Files.size(file))) {
          for (int i = random.nextInt(stride); i < rows.size(); i += 1 + random.nextInt(stride)) {
            wanted.add(rows.get(i));
            assertThat(REASON, cursor.advance(rows.get(i).key()), is(true));
            found.add(cursor.row());
          }
        }
        for (int i = 0; i < wanted.size(); i++) {
          assertThat(REASON, found.get(i), is(wanted.get(i)));
        }
      }
    }
  }

  @Test
  public void statisticsAreThoseOfParquetsOwnWriterAndQuoteNoString() throws IOException {
    for (int size : new int[] {1, 2, 3, 9, 100, 45_000}) {
      List<Sample> rows = samples(size + 1);
      PagedFile own = open(write(rows.subList(0, size), 32 << 20));
      // A copy that loses a row has its statistics from the library.
      byte[] more = Files.readAllBytes(write(rows, 32 << 20));
      Path copy = folder.newFile().toPath();
      try (OutputStream out = Files.newOutputStream(copy)) {
        RowFilter.copy(
            (start, length) -> new ByteArrayInputStream(more, (int) start, (int) length),
            more.length,
            row -> row < size,
            out);
      }
      BlockMetaData library = open(copy).footer().getBlocks().get(0);
      for (int i = 0; i < library.getColumns().size(); i++) {
        ColumnChunkMetaData column = own.footer().getBlocks().get(0).getColumns().get(i);
        Statistics<?> expected = library.getColumns().get(i).getStatistics();
        String reason = REASON + ", " + size + " rows, " + column.getPath();
        assertThat(reason, column.getValueCount(), is(library.getColumns().get(i).getValueCount()));
        if (column.getPath().toDotString().contains("name")) {
          assertThat(reason, column.getStatistics().hasNonNullValue(), is(false));
        } else {
          assertThat(reason, column.getStatistics().toString(), is(expected.toString()));
        }
      }
    }
  }

  @Test
  public void aMissingValueOfARequiredColumnIsRefused() throws IOException {
    RowWriter writer = new RowWriter(RowType.of(Named.class), OutputStream.nullOutputStream(), 100);
    ByteReader row = new ByteReader(new ByteWriter().writeLong(1).writeBoolean(false).toArray());
    assertThat(
        assertThrows(IllegalArgumentException.class, () -> writer.write(row)).getMessage(),
        containsString("name must not be null"));
  }

  private List<Sample> samples(int size) {
    return IntStream.range(0, size)
        .mapToObj(
            i ->
                new Sample(
                    3L * i - 50,
                    random.nextBoolean(),
                    random.nextInt() >> random.nextInt(32),
                    random.nextGaussian(),
                    // Now and then, a value that is larger than a page.
                    random.nextInt(40_000) == 0 ? "long ".repeat(300_000) : name(),
                    maybe(random.nextBoolean()),
                    maybe(random.nextInt()),
                    maybe(random.nextDouble()),
                    maybe(Instant.ofEpochMilli(random.nextInt())),
                    maybe(name()),
                    random.longs(random.nextInt(4)).boxed().toList(),
                    maybe(IntStream.range(0, random.nextInt(3)).mapToObj(k -> name()).toList())))
        .toList();
  }

  private String name() {
    return "aé語".repeat(random.nextInt(4)) + "x".repeat(random.nextInt(3));
  }

  private <T> @Nullable T maybe(T value) {
    return random.nextInt(3) == 0 ? null : value;
  }

  private Path write(List<Sample> rows, int groupBytes) throws IOException {
    Path file = folder.newFile().toPath();
    RowWriter writer = new RowWriter(TYPE, Files.newOutputStream(file), groupBytes);
    ByteWriter encoded = new ByteWriter();
    for (Sample row : rows) {
      encoded.clear();
      TYPE.encode(row, encoded);
      writer.write(new ByteReader(encoded.array()));
    }
    writer.finish(Map.of());
    return file;
  }

  private static PagedFile open(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    return new PagedFile(
        (start, length) -> new ByteArrayInputStream(bytes, (int) start, (int) length),
        bytes.length);
  }
}

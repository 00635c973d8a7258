package dev.nearkin.pipelines.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.RecordSink;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.pipelines.read.split.Piece;
import dev.nearkin.pipelines.read.split.PieceReader;
import dev.nearkin.pipelines.read.split.Splitter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.beam.sdk.util.SerializableUtils;

/** Everything that reading some inputs gave, by way of the splitter as in a pipeline. */
public final class Reading implements RecordSink {
  final List<SourceRecord> records = new ArrayList<>();
  public final List<Reject> rejects = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();
  public final List<String> transcript = new ArrayList<>();
  int pieces;
  private long lastOrdinal = -1;

  /** Reads with settings given as pairs of a field or an option, and its value. */
  public static Reading of(Path input, Object... settings) {
    return inPieces(1 << 30, input, settings);
  }

  public static Reading inPieces(long pieceBytes, Path input, Object... pairs) {
    return inPieces(pieceBytes, input.toString(), pairs);
  }

  static Reading inPieces(long pieceBytes, String input, Object... pairs) {
    ReadSettings settings = settings(pairs);
    Reading reading = new Reading();
    PieceReader reader = new PieceReader(settings);
    int number = 0;
    for (SourceFile file : Inputs.list(List.of(input), "/no/workspace", settings)) {
      List<Piece> pieces = new ArrayList<>();
      Splitter.split(file.withNumber(number++), settings, pieceBytes, pieces::add);
      assertEquals(file.size(), pieces.stream().mapToLong(Piece::bytes).sum());
      pieces.forEach(piece -> reader.read(SerializableUtils.clone(piece), reading));
      reading.pieces += pieces.size();
    }
    return reading;
  }

  public static List<SourceFile> list(Path... inputs) {
    return Inputs.list(
        Arrays.stream(inputs).map(Path::toString).toList(),
        "/no/workspace",
        ReadSettings.defaults());
  }

  public static ReadSettings settings(Object... pairs) {
    Map<Field, String> fields = new EnumMap<>(Field.class);
    Map<ReadOption, String> options = new EnumMap<>(ReadOption.class);
    for (int i = 0; i < pairs.length; i += 2) {
      if (pairs[i] instanceof ReadOption option) {
        options.put(option, option.validate((String) pairs[i + 1]));
      } else {
        fields.put((Field) pairs[i], (String) pairs[i + 1]);
      }
    }
    return new ReadSettings(fields, options);
  }

  /** Random numbers from a seed that is printed, and that {@code -Dseed} replays. */
  public static Random seeded() {
    long seed = Long.getLong("seed", 7_005);
    System.out.println("Replay with -Dseed=" + seed);
    return new Random(seed);
  }

  public static String randomText(Random random, String alphabet, int longest) {
    int[] letters = alphabet.codePoints().toArray();
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(longest + 1); i > 0; i--) {
      text.appendCodePoint(letters[random.nextInt(letters.length)]);
    }
    return text.toString();
  }

  public static Path write(Path file, String text) throws IOException {
    return write(file, text.getBytes(UTF_8));
  }

  public static Path write(Path file, byte[] bytes) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes);
  }

  /** Has DuckDB write the rows of a query. */
  public static Path parquet(Path file, String query, String options) throws SQLException {
    return copy(file, query, "FORMAT parquet, " + options);
  }

  public static Path copy(Path file, String query, String options) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      statement.execute("COPY (" + query + ") TO '" + file + "' (" + options + ")");
    }
    return file;
  }

  public static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  public static byte[] sha256(byte[] bytes) throws NoSuchAlgorithmException {
    return MessageDigest.getInstance("SHA-256").digest(bytes);
  }

  public static String text(SourceRecord record) {
    return new String(record.text(), UTF_8);
  }

  public List<String> ids() {
    return records.stream().map(record -> record.id().id()).toList();
  }

  public List<String> texts() {
    return records.stream().map(Reading::text).toList();
  }

  public List<Long> rejectedLines() {
    return rejects.stream().map(Reject::line).toList();
  }

  SourceRecord get(String id) {
    assertTrue(id + " is not among " + transcript, ids().contains(id));
    return records.get(ids().indexOf(id));
  }

  @Override
  public void accept(SourceRecord record) {
    note(
        record.ordinal(),
        record.source()
            + " "
            + record.id()
            + " "
            + record.readers()
            + " "
            + record.parent()
            + " "
            + text(record));
    records.add(record);
  }

  @Override
  public void reject(Reject reject) {
    note(reject.ordinal(), reject.toString());
    rejects.add(reject);
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }

  private void note(long ordinal, String what) {
    assertTrue("ordinals ascend", ordinal > lastOrdinal);
    lastOrdinal = ordinal;
    transcript.add(ordinal + " " + what);
  }
}

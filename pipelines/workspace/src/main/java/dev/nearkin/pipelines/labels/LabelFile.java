package dev.nearkin.pipelines.labels;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.ledger.Label;
import dev.nearkin.pipelines.ledger.LabelChanges;
import dev.nearkin.pipelines.ledger.Labels;
import dev.nearkin.pipelines.query.DocumentName;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * The labels in a CSV, TSV or JSONL file with the columns {@code a}, {@code b} and {@code label},
 * and perhaps {@code domain}, {@code a_version} and {@code b_version}. Ids must be whole.
 *
 * @param blank how many rows have no label, and were passed over
 * @param notInForce how many were passed over since their {@code state}, as in the listing of
 *     labels, says that they decide nothing
 */
public record LabelFile(List<LabelChanges.Decision> decisions, int blank, int notInForce) {
  private static final List<String> NEEDED = List.of("a", "b", "label");

  private static final String NO_OBJECT = "This is not a whole JSON object.";
  private static final Pattern JSON_START = Pattern.compile("\\s*(\\[\\s*)?\\{");

  /** One row, by the {@link ColumnSelection#key} of each column. */
  private record Line(long number, Map<String, String> cells) {
    @Nullable String get(String column) {
      return cells.get(ColumnSelection.key(column));
    }
  }

  /** Refuses the whole file at its first fault. */
  public static LabelFile read(Slice slice, String path) {
    String text = text(path);
    List<Line> lines = JSON_START.matcher(text).lookingAt() ? json(path, text) : table(path, text);
    List<Line> filled =
        lines.stream().filter(line -> !orEmpty(line.get("label")).isBlank()).toList();
    List<Line> inForce = filled.stream().filter(LabelFile::isInForce).toList();
    Map<String, List<DocumentName>> byId = documents(slice, inForce);
    List<LabelChanges.Decision> decisions = new ArrayList<>();
    for (Line line : inForce) {
      try {
        DocumentName a = find(line, "a", byId);
        DocumentName b = find(line, "b", byId);
        Labels.checkPair(a.identity(), b.identity());
        Label label = Label.parse(orEmpty(line.get("label")));
        decisions.add(new LabelChanges.Decision(a.ordinal(), b.ordinal(), label));
      } catch (UsageException e) {
        throw fault(path, line.number, e.getMessage());
      }
    }
    return new LabelFile(decisions, lines.size() - filled.size(), filled.size() - inForce.size());
  }

  /** Dedup's record of a removal, or a withdrawn label, must not come back as a decision. */
  private static boolean isInForce(Line line) {
    return Stream.of(LabelHistory.Standing.values())
        .filter(standing -> standing != LabelHistory.Standing.CURRENT)
        .noneMatch(standing -> standing.key().equals(line.get("state")));
  }

  private static String text(String path) {
    try {
      byte[] bytes = Storage.of(path).read(path);
      return new String(Encodings.detect(bytes, null).toUtf8(bytes), UTF_8);
    } catch (IOException e) {
      throw new UsageException("Cannot read " + path + ". Name a CSV or JSONL file of labels.", e);
    }
  }

  private static List<Line> json(String path, String text) {
    List<Line> lines = new ArrayList<>();
    try (JsonParser records = new ObjectMapper().createParser(text)) {
      for (JsonToken next = records.nextToken(); next != null; next = records.nextToken()) {
        // Records may stand in arrays, and files of them may have been joined.
        if (next != JsonToken.START_ARRAY && next != JsonToken.END_ARRAY) {
          lines.add(readLine(records, path));
        }
      }
    } catch (JsonProcessingException e) {
      throw fault(path, e.getLocation().getLineNr(), NO_OBJECT);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (lines.stream().allMatch(line -> line.get("label") == null)) {
      throw fault(path, 1, "No record has a field \"label\". Each needs a, b and label.");
    }
    return lines;
  }

  /** A fault is reported where its record starts, and not where the parser gives up. */
  private static Line readLine(JsonParser records, String path) {
    long number = records.currentTokenLocation().getLineNr();
    try {
      JsonNode record = records.readValueAsTree();
      Map<String, String> cells = new HashMap<>();
      for (Map.Entry<String, JsonNode> field : record.properties()) {
        cells.put(ColumnSelection.key(field.getKey()), field.getValue().asText(""));
      }
      return new Line(number, cells);
    } catch (IOException e) {
      throw fault(path, number, NO_OBJECT);
    }
  }

  /** Whether a line names the columns. Titles and a spreadsheet's {@code sep=} may come first. */
  private static boolean isHeader(String line) {
    return Stream.of(line.replace("\"", "").split("[,;\t]", -1))
        .map(ColumnSelection::key)
        .toList()
        .containsAll(NEEDED);
  }

  private static List<Line> table(String path, String text) {
    String first = text.lines().filter(LabelFile::isHeader).findFirst().orElse("");
    String delimiter = Stream.of("\t", ";").filter(first::contains).findFirst().orElse(",");
    List<Line> lines = new ArrayList<>();
    List<String> header = List.of();
    long number = 0;
    try (CSVParser parser =
        CSVParser.parse(text, CSVFormat.DEFAULT.builder().setDelimiter(delimiter).get())) {
      for (CSVRecord record : parser) {
        number = parser.getCurrentLineNumber();
        if (!header.containsAll(NEEDED)) {
          header = record.stream().map(ColumnSelection::key).toList();
        } else if (!record.stream().allMatch(String::isBlank)) {
          Map<String, String> cells = new HashMap<>();
          for (int i = 0; i < Math.min(header.size(), record.size()); i++) {
            cells.put(header.get(i), record.get(i));
          }
          lines.add(new Line(number, cells));
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw fault(path, number + 1, "A quotation mark is out of place.");
    }
    if (!header.containsAll(NEEDED)) {
      throw fault(path, 1, "The header must name the columns a, b and label.");
    }
    return lines;
  }

  private static Map<String, List<DocumentName>> documents(Slice slice, List<Line> lines) {
    Map<String, List<DocumentName>> byId = new HashMap<>();
    for (Line line : lines) {
      for (String column : List.of("a", "b")) {
        readings(line.get(column)).forEach(id -> byId.put(id, new ArrayList<>()));
      }
    }
    try (Rows<DocumentName> documents = slice.scan(Table.DOCUMENTS, DocumentName.class)) {
      for (DocumentName each : documents) {
        if (!each.deleted() && slice.includes(each.domain())) {
          for (String name : new HashSet<>(List.of(each.id(), each.identity().toString()))) {
            byId.getOrDefault(name, new ArrayList<>()).add(each);
          }
        }
      }
    }
    return byId;
  }

  private static DocumentName find(Line line, String column, Map<String, List<DocumentName>> byId) {
    String domain = line.get("domain");
    String version = line.get(column + "_version");
    for (String id : readings(line.get(column))) {
      List<DocumentName> found =
          byId.getOrDefault(id, List.of()).stream()
              .filter(each -> domain == null || readings(domain).contains(each.domain()))
              .filter(each -> version == null || readings(version).contains(each.version()))
              .toList();
      if (found.size() == 1) {
        return found.get(0);
      }
      if (found.size() > 1) {
        throw new UsageException(
            "\"%s\" fits %d documents. Tell them apart with a column domain or %s_version."
                .formatted(id, found.size(), column));
      }
    }
    throw new UsageException("There is no document \"" + orEmpty(line.get(column)) + "\".");
  }

  /**
   * A cell as it is, then trimmed, then without the apostrophe that guards it in a spreadsheet,
   * then with its accents in either form.
   */
  private static List<String> readings(@Nullable String cell) {
    String given = orEmpty(cell);
    String bare = given.strip().replaceFirst("^'", "");
    return List.of(
        given,
        given.strip(),
        bare,
        Normalizer.normalize(bare, Normalizer.Form.NFC),
        Normalizer.normalize(bare, Normalizer.Form.NFD));
  }

  private static String orEmpty(@Nullable String cell) {
    return cell == null ? "" : cell;
  }

  private static UsageException fault(String path, long line, @Nullable String message) {
    return new UsageException(path + ", line " + line + ": " + message + "\nNo label was added.");
  }
}

package dev.nearkin.pipelines.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.read.source.TextColumns;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Reads a YAML file of settings. Values are taken as they were typed and never through YAML's own
 * types, so that a column named {@code no} or {@code 010} keeps its name.
 *
 * <p>Letter case, hyphens for underscores, tabs and the file's encoding do not matter.
 */
public final class SettingsFile {
  private static final int LARGEST = 1 << 20;
  private static final String SHAPE = "Write each setting on a line, such as: threshold: 0.9";

  private final String name;
  private final Map<String, String> values = new LinkedHashMap<>();

  private SettingsFile(String name) {
    this.name = name;
  }

  /** The file's values by key, each checked and in its stored spelling. */
  public static Map<String, String> read(String path) {
    byte[] bytes;
    try (InputStream in = StoredBytes.open(path)) {
      bytes = in.readNBytes(LARGEST + 1);
    } catch (IOException e) {
      throw new UsageException(
          "Cannot read the settings file " + path + ": " + Damage.describe(e) + ".", e);
    }
    return parse(bytes, path);
  }

  static Map<String, String> parse(byte[] bytes, String name) {
    if (bytes.length > LARGEST || !Encodings.looksLikeText(bytes, null)) {
      throw new UsageException(name + " is not a settings file. --config takes a small YAML file.");
    }
    String text = new String(Encodings.detect(bytes, UTF_8).toUtf8(bytes), UTF_8);
    // A tab stands for one step of the indentation that the other lines have.
    String tab =
        text.lines()
            .filter(line -> line.matches(" +[^\\s#].*"))
            .map(line -> line.replaceFirst("\\S.*", ""))
            .min(Comparator.comparingInt(String::length))
            .orElse("  ");
    String tidy = text.lines().map(line -> tidy(line, tab)).collect(Collectors.joining("\n"));
    SettingsFile file = new SettingsFile(name);
    try {
      for (Node document : new Yaml(new LoaderOptions()).composeAll(new StringReader(tidy))) {
        if (!isEmpty(document)) {
          file.readSection("", document);
        }
      }
    } catch (MarkedYAMLException e) {
      throw new UsageException(
          "%s:%d: This is not YAML (%s). %s"
              .formatted(name, e.getProblemMark().getLine() + 1, e.getProblem(), SHAPE),
          e);
    } catch (YAMLException e) {
      throw new UsageException(name + " is not YAML (" + e.getMessage() + "). " + SHAPE, e);
    }
    return file.values;
  }

  /** Mends what editors and word processors do to a line, and YAML forbids. */
  private static String tidy(String line, String tab) {
    String plain =
        line.replaceAll("[\\uFEFF\\u200B\\x1A]|^```.*", "")
            .replaceAll("\\p{Zs}", " ")
            .replaceAll("(^|[\\s:])[\u201C\u201D\u201E](.*?)[\u201C\u201D](?=[\\s:]|$)", "$1\"$2\"")
            .replaceAll("(^|[\\s:])[\u2018\u2019](.*?)\u2019(?=[\\s:]|$)", "$1'$2'");
    String content = plain.stripLeading();
    String indent = plain.substring(0, plain.length() - content.length()).replace("\t", tab);
    return indent + content.strip().replaceFirst("^([\\w.-]+)[ \\t]*:[ \\t]*(?=\\S)", "$1: ");
  }

  private void readSection(String section, Node node) {
    if (!(node instanceof MappingNode mapping)) {
      throw new UsageException(place(node) + "This is not a setting. " + SHAPE);
    }
    for (NodeTuple entry : mapping.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode keyNode)) {
        throw new UsageException(place(entry.getKeyNode()) + "This is not a setting. " + SHAPE);
      }
      String key = section + keyNode.getValue();
      Node value = entry.getValueNode();
      boolean opensSection = value instanceof MappingNode && SettingTable.find(key).isEmpty();
      if (IndwNames.isEmbeddingBlock(key) && (opensSection || isEmpty(value))) {
        if (opensSection) {
          readSection("embedding.", value);
        }
      } else if (section.isEmpty() && opensSection) {
        readSection(key + ".", value);
      } else if (!(isSection(key) && isEmpty(value))) {
        // A level's own name switches it: "near: off".
        boolean isLevel = isSection(key) && SettingTable.find(key + ".enabled").isPresent();
        readValue(isLevel ? key + ".enabled" : key, place(keyNode), value);
      }
    }
  }

  private void readValue(String key, String place, Node node) {
    String typed = node instanceof ScalarNode scalar && !isEmpty(node) ? scalar.getValue() : "";
    Optional<List<Setting>> translated = IndwNames.find(key, typed, place);
    for (Setting setting : translated.orElseGet(() -> List.of(SettingTable.require(key, place)))) {
      String name = place + (translated.isPresent() ? key : setting.key());
      if (setting.joinsValues() && node instanceof SequenceNode list) {
        List<String> columns = list.getValue().stream().map(each -> scalar(each, name)).toList();
        put(setting, TextColumns.spell(columns), place);
      } else {
        put(setting, setting.parse(scalar(node, name), name), place);
      }
    }
  }

  private static String scalar(Node node, String name) {
    if (!(node instanceof ScalarNode scalar)) {
      throw new UsageException(name + " takes one value, on the same line.");
    }
    return isEmpty(node) ? "" : scalar.getValue();
  }

  private void put(Setting setting, String value, String place) {
    String earlier = values.put(setting.key(), value);
    if (earlier != null && !earlier.equals(value)) {
      throw new UsageException(
          "%s%s is set twice, to %s and to %s. Remove one."
              .formatted(place, setting.key(), Spelling.quote(earlier), Spelling.quote(value)));
    }
  }

  private static boolean isSection(String key) {
    String start = Spelling.bare(key) + ".";
    return SettingTable.all().stream().anyMatch(setting -> setting.key().startsWith(start));
  }

  private static boolean isEmpty(Node node) {
    return node.getTag().equals(Tag.NULL);
  }

  private String place(Node node) {
    return name + ":" + (node.getStartMark().getLine() + 1) + ": ";
  }
}

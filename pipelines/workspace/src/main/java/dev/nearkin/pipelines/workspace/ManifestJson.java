package dev.nearkin.pipelines.workspace;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.nearkin.pipelines.fault.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Manifests as JSON. It uses Jackson's streaming layer alone, because every command reads a
 * manifest and data binding is slow to start: with {@code ObjectMapper}, a process that reads one
 * takes about a tenth of a second more, as {@code benchmarks/tables.sh} measures.
 */
final class ManifestJson {
  private static final JsonFactory JSON = new JsonFactory();

  private ManifestJson() {}

  static byte[] write(Manifest manifest) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = JSON.createGenerator(bytes).useDefaultPrettyPrinter()) {
      write(manifest, out);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return bytes.toByteArray();
  }

  static Manifest read(byte[] bytes, String path) throws IOException {
    Node root;
    try (JsonParser in = JSON.createParser(bytes)) {
      in.nextToken();
      root = new Node(parse(in));
    }
    int format = root.get("format").asInt();
    if (format > Manifest.FORMAT) {
      throw new UsageException(
          "%s has workspace format %d, and this nearkin reads formats up to %d. Use a newer nearkin."
              .formatted(path, format, Manifest.FORMAT));
    }
    List<Generation> generations = new ArrayList<>();
    for (Node node : root.get("generations").asList()) {
      generations.add(
          new Generation(
              node.get("number").asInt(),
              node.get("profile").asMap(String.class),
              node.get("run").asInt(),
              new Counts(node.get("counts").asMap(Long.class))));
    }
    List<TableFile> files = new ArrayList<>();
    for (Node node : root.get("files").asList()) {
      files.add(file(node));
    }
    return new Manifest(
        format,
        root.get("number").asInt(),
        change(root.get("change")),
        root.get("run").asInt(),
        root.get("nextSource").asInt(),
        root.get("settings").asMap(String.class),
        root.get("pending").asMap(String.class),
        "true".equals(root.as(Map.class).get("domainsNamed")),
        root.get("activeGeneration").asInt(),
        generations,
        files);
  }

  private static Change change(Node node) throws IOException {
    List<String> warnings = new ArrayList<>();
    for (Node warning : node.get("warnings").asList()) {
      warnings.add(warning.as(String.class));
    }
    return new Change(
        node.get("kind").as(String.class),
        node.get("token").as(String.class),
        node.get("time").as(String.class),
        node.get("user").as(String.class),
        new Counts(node.get("counts").asMap(Long.class)),
        warnings);
  }

  private static TableFile file(Node node) throws IOException {
    return new TableFile(
        node.get("table").as(String.class),
        node.get("generation").asInt(),
        node.get("change").asInt(),
        node.get("path").as(String.class),
        node.get("bytes").as(Long.class),
        node.get("crc32c").as(Long.class),
        node.get("rows").as(Long.class),
        node.get("firstKey").as(Long.class),
        node.get("lastKey").as(Long.class));
  }

  private static void write(Object value, JsonGenerator out)
      throws IOException, ReflectiveOperationException {
    if (value instanceof Counts counts) {
      write(counts.values(), out);
    } else if (value instanceof Record fields) {
      Map<String, Object> byName = new LinkedHashMap<>();
      for (RecordComponent field : fields.getClass().getRecordComponents()) {
        byName.put(field.getName(), field.getAccessor().invoke(fields));
      }
      write(byName, out);
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeFieldName(entry.getKey().toString());
        write(entry.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object element : list) {
        write(element, out);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }

  private static Object parse(JsonParser in) throws IOException {
    if (in.hasToken(JsonToken.START_OBJECT)) {
      Map<String, Object> fields = new LinkedHashMap<>();
      for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
        in.nextToken();
        fields.put(name, parse(in));
      }
      return fields;
    }
    if (in.hasToken(JsonToken.START_ARRAY)) {
      List<Object> elements = new ArrayList<>();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        elements.add(parse(in));
      }
      return elements;
    }
    return in.hasToken(JsonToken.VALUE_NUMBER_INT) ? in.getLongValue() : "" + in.getText();
  }

  private record Node(Object value) {
    Node get(String name) throws IOException {
      Object field = as(Map.class).get(name);
      if (field == null) {
        throw new IOException("it has no \"" + name + "\"");
      }
      return new Node(field);
    }

    <T> T as(Class<T> type) throws IOException {
      if (!type.isInstance(value)) {
        throw new IOException("a value has the wrong type");
      }
      return type.cast(value);
    }

    int asInt() throws IOException {
      return as(Long.class).intValue();
    }

    List<Node> asList() throws IOException {
      List<?> elements = as(List.class);
      return elements.stream().map(Node::new).toList();
    }

    <T> Map<String, T> asMap(Class<T> type) throws IOException {
      Map<?, ?> fields = as(Map.class);
      Map<String, T> typed = new LinkedHashMap<>();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        typed.put(field.getKey().toString(), new Node(field.getValue()).as(type));
      }
      return typed;
    }
  }
}

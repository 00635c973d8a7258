package dev.nearkin.pipelines.jobs;

import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.testing.Texts;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/**
 * A document in a test's own model, with rules for standing in that share no code with the product.
 *
 * @param readers null for everyone
 * @param parent the email of an attachment, or null
 */
public record Filed(
    String domain,
    String id,
    String text,
    List<String> readers,
    boolean signed,
    String kind,
    String parent,
    int weight) {

  public static final Map<String, String> SETTINGS =
      Map.of(
          "near.threshold", "0.75",
          "near.fixed_threshold", "true",
          "fields.domain", "tenant",
          "fields.kind", "kind",
          "fields.parent", "parent",
          "fields.weight", "weight");

  public static final List<String> PRINCIPALS = List.of("legal", "sales", "anyone");

  /** One of a family of texts that match in chains, some with a fact of their own. */
  public static Filed random(String domain, String id, Random random) {
    String text = Texts.window(random.nextInt(9), 30) + (random.nextInt(5) == 0 ? " 7" : "");
    return new Filed(
        domain,
        id,
        random.nextInt(6) == 0 ? text.replace(" ", "\r\n") : text,
        randomReaders(random),
        random.nextInt(12) == 0,
        "document",
        null,
        random.nextInt(4) / 3);
  }

  public static List<String> randomReaders(Random random) {
    List<List<String>> some =
        List.of(List.of(), List.of("legal"), List.of("sales"), List.of("legal", "sales"));
    return random.nextInt(5) < 3 ? null : some.get(random.nextInt(some.size()));
  }

  public DocumentId identity() {
    return new DocumentId(domain, id, "");
  }

  public Filed withText(String changed) {
    return new Filed(domain, id, changed, readers, signed, kind, parent, weight);
  }

  public Filed withAccess(List<String> allowed, boolean isSigned) {
    return new Filed(domain, id, text, allowed, isSigned, kind, parent, weight);
  }

  public Filed as(String newKind, String email) {
    return new Filed(domain, id, text, readers, signed, newKind, email, weight);
  }

  public Map<String, Object> record() {
    Map<String, Object> record =
        new TreeMap<>(
            Map.of(
                "tenant", domain, "id", id, "text", text, "signed", signed, "kind", kind, "weight",
                weight));
    record.put("readers", readers);
    record.put("parent", parent);
    record.values().removeIf(Objects::isNull);
    return record;
  }

  public boolean isReadableBy(String principal) {
    return readers == null || readers.contains(principal);
  }

  public double jaccard(Filed other) {
    Set<List<String>> shared = shingles();
    shared.retainAll(other.shingles());
    return (double) shared.size() / (shingles().size() + other.shingles().size() - shared.size());
  }

  public boolean conflictsWith(Filed other) {
    return text.contains("7") != other.text.contains("7");
  }

  public List<String> words() {
    return List.of(text.split("\\s+"));
  }

  private Set<List<String>> shingles() {
    List<String> words = words();
    Set<List<String>> shingles = new HashSet<>();
    for (int i = 0; i + 3 <= words.size(); i++) {
      shingles.add(words.subList(i, i + 3));
    }
    return shingles;
  }
}

package dev.nearkin.pipelines.read;

import dev.nearkin.pipelines.read.decode.Compression;
import java.util.Locale;

/** What kind of file an input is. */
enum Format {
  JSON,
  PARQUET,
  DOCUMENT;

  /** What the name suggests. {@link RecordFile#open} decides. */
  static Format suggestedBy(String name) {
    return switch (extension(name)) {
      case "jsonl", "ndjson", "jsonlines", "ldjson", "json" -> JSON;
      case "parquet", "parq", "pq" -> PARQUET;
      default -> DOCUMENT;
    };
  }

  /** The extension before any such as {@code .gz}, in lower case; empty if there is none. */
  static String extension(String name) {
    String plain = Compression.withoutSuffix(name);
    int dot = plain.lastIndexOf('.');
    return dot <= plain.lastIndexOf('/') ? "" : plain.substring(dot + 1).toLowerCase(Locale.ROOT);
  }
}

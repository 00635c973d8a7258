package dev.nearkin.pipelines.read.inputs;

import dev.nearkin.pipelines.read.fields.InputFormat;
import dev.nearkin.pipelines.read.source.SourceFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Tells a folder of shards from a folder of documents. A JSONL, Parquet or Avro file without a text
 * field is a mistake in the first, and just some program's log in the second.
 *
 * <p>A folder is one of shards if it has more than ten of them for each other file. A README, a
 * licence, checksums, JSON and YAML do not count as other files.
 */
final class ShardFolders {
  private static final int MOST_SHARDS_FOR_A_DOCUMENT = 10;

  /** What is published beside shards. */
  private static final Pattern ABOUT_THE_DATA =
      Pattern.compile(
          "(?is).*(/(readme|licen[cs]e)[^/]*|sums(\\.txt)?|\\.(json|ya?ml|md5|sha\\d*))");

  private ShardFolders() {}

  /** The files, with the shards of each folder of shards as if the user had named them. */
  static List<SourceFile> withShardsNamed(List<SourceFile> files) {
    Map<String, Long> excessOfShards = new HashMap<>();
    for (SourceFile file : files) {
      if (InputFormat.isShard(file.name())) {
        excessOfShards.merge(file.input(), 1L, Long::sum);
      } else if (!ABOUT_THE_DATA.matcher(file.name()).matches()) {
        excessOfShards.merge(file.input(), (long) -MOST_SHARDS_FOR_A_DOCUMENT, Long::sum);
      }
    }
    return files.stream()
        .map(
            file ->
                InputFormat.isShard(file.name())
                        && excessOfShards.getOrDefault(file.input(), 0L) > 0
                    ? file.asNamed()
                    : file)
        .toList();
  }
}

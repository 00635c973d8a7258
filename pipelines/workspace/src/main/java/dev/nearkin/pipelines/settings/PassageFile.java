package dev.nearkin.pipelines.settings;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.read.fields.InputFormat;
import dev.nearkin.pipelines.read.inputs.SavedListing;
import dev.nearkin.transforms.internal.text.IgnoredPassages;
import dev.nearkin.transforms.internal.text.Words;
import dev.nearkin.transforms.model.Profile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The value of {@code ignore_passages}. A user names a file, and the profile keeps its passages, so
 * that no result changes when the file does. Each is spelled on one line, after a bar.
 */
final class PassageFile {
  static final ValueType TYPE = new ValueType("FILE", PassageFile::parse);

  private static final String BAR = "|";
  private static final int MOST_BYTES = 1 << 20;

  private PassageFile() {}

  static List<String> passagesOf(String stored) {
    return Stream.of(stored.split("(?m)^\\|")).filter(each -> !each.isBlank()).toList();
  }

  static String spell(List<String> passages) {
    return passages.stream().map(each -> BAR + each).collect(Collectors.joining("\n"));
  }

  private static String parse(String value) {
    List<String> passages = value.startsWith(BAR) ? passagesOf(value) : read(value);
    if (passages.isEmpty()) {
      throw new IllegalArgumentException("must name a file that has a passage");
    }
    for (String each : passages) {
      if (Words.tokens(each.getBytes(StandardCharsets.UTF_8)).count()
          < IgnoredPassages.FEWEST_TOKENS) {
        throw new UsageException(
            "%s has the passage %s, but one needs %d words or more. Lengthen it or leave it out."
                .formatted(
                    Spelling.quote(value),
                    Spelling.quote(each.strip()),
                    IgnoredPassages.FEWEST_TOKENS));
      }
    }
    return spell(Profile.defaults().withIgnoredPassages(passages).ignoredPassages());
  }

  /** A listing's column {@code text}, or a plain text with a blank line after each passage. */
  private static List<String> read(String path) {
    byte[] bytes;
    try (InputStream in = StoredBytes.open(path)) {
      bytes = in.readNBytes(MOST_BYTES + 1);
    } catch (IOException e) {
      throw new UsageException(
          "Cannot read the passages in " + path + ": " + Damage.describe(e) + ".", e);
    }
    if (bytes.length > MOST_BYTES) {
      throw new UsageException(
          path + " has over 1 MB of passages. Keep the most common: passages repeated --count 100");
    }
    if (InputFormat.suggestedBy(path) != InputFormat.DOCUMENT) {
      List<String> passages = new ArrayList<>();
      SavedListing.forEachRow(path, "text", (place, row) -> passages.add(row.get("text")));
      return passages;
    }
    if (!Encodings.looksLikeText(bytes, null)) {
      throw new UsageException(
          path + " is not plain text. Save it as such, with a blank line after each passage.");
    }
    String text =
        new String(
            Encodings.detect(bytes, StandardCharsets.UTF_8).toUtf8(bytes), StandardCharsets.UTF_8);
    return Stream.of(text.split("(?>\\R)\\h*\\R")).filter(each -> !each.isBlank()).toList();
  }
}

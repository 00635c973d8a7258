package dev.nearkin.pipelines.read.source;

import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.natives.Limits;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How inputs are read.
 *
 * @param fields the columns that the user named
 * @param options the {@link ReadOption}s that the user set, as validated text
 */
public record ReadSettings(Map<Field, String> fields, Map<ReadOption, String> options)
    implements Serializable {

  public static ReadSettings defaults() {
    return new ReadSettings(Map.of(), Map.of());
  }

  public @Nullable Charset encoding() {
    String name = options.get(ReadOption.ENCODING);
    return name == null ? null : Charset.forName(name);
  }

  /** The domain of the documents that have none of their own. */
  public String domain() {
    return options.getOrDefault(ReadOption.DOMAIN, "");
  }

  public ReadSettings inDomain(String domain) {
    Map<ReadOption, String> changed = new TreeMap<>(options);
    changed.put(ReadOption.DOMAIN, domain);
    changed.remove(ReadOption.DOMAIN, "");
    return new ReadSettings(fields, changed);
  }

  /** The custodian that a folder names, or null. See {@link SourceFile#folderAt}. */
  public @Nullable String custodianOf(SourceFile file, String member) {
    String depth = options.get(ReadOption.CUSTODIAN_FOLDER);
    return depth == null ? null : file.folderAt(Integer.parseInt(depth), member);
  }

  public Limits limits() {
    String seconds = options.get(ReadOption.FILE_TIMEOUT);
    String megabytes = options.get(ReadOption.MAX_FILE_MB);
    return new Limits(
        seconds == null ? Limits.DEFAULTS.timeout() : Duration.ofSeconds(Long.parseLong(seconds)),
        megabytes == null ? Limits.DEFAULTS.largestBytes() : Long.parseLong(megabytes) << 20,
        ocrLanguages());
  }

  /** Null unless scans are to be read. */
  public @Nullable String ocrLanguages() {
    return is(ReadOption.OCR, "true") ? options.getOrDefault(ReadOption.OCR_LANGUAGE, "eng") : null;
  }

  /** For a reading that does not need the text of scans. */
  public ReadSettings withoutOcr() {
    Map<ReadOption, String> others = new TreeMap<>(options);
    others.remove(ReadOption.OCR);
    others.remove(ReadOption.OCR_LANGUAGE);
    return new ReadSettings(fields, others);
  }

  public boolean is(ReadOption option, String value) {
    return value.equals(options.get(option));
  }
}

package dev.nearkin.pipelines.read.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.read.natives.ExtrasBuilder;
import dev.nearkin.pipelines.read.natives.Part;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.rows.Header;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.transforms.internal.text.Sentences;
import dev.nearkin.transforms.internal.text.TextCover;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.standin.ExtraKind;
import java.io.Serializable;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the extras of a load file's row: its sender, recipients and date, and its native's extras
 * or else the supplied hash.
 *
 * <p>Each native is parsed for this, which takes as long as reading it as a loose file, and an
 * export parses it again. The bytes of an encrypted or damaged native are its extra.
 *
 * @param columns the names that the file has for each role, the most telling first
 */
public record RowExtras(Map<Role, List<String>> columns) implements Serializable {
  static final RowExtras NONE = new RowExtras(Map.of());

  private static final Pattern BETWEEN_PEOPLE =
      Pattern.compile("[;\\r\\n]|(?<=@[\\w.-]{1,80}>?) *,");
  private static final Pattern NAMED_ADDRESS = Pattern.compile("[^@]*<([^<>][^<>@]*+@[^<>]++)>");

  /** MD5, SHA-1 or a longer one. Not a filler such as zeros, nor the hash of an empty file. */
  private static final Pattern REAL_HASH =
      Pattern.compile("(?!(.)\\1*$|d41d8cd98f00|da39a3ee5e6b|e3b0c44298fc)[0-9a-f]{32,128}");

  /** What a column holds, with its usual names as {@link ColumnSelection#key}s. */
  public enum Role {
    FROM("emailfrom from sender emailsender"),
    TO("emailto to recipients recipient emailrecipients"),
    CC("emailcc cc"),
    BCC("emailbcc bcc"),
    DATE(
        "datetimesent sentdatetime date/timesent sentdate/time datesent sentdate emaildatesent"
            + " emailsentdate sent senton emaildate docdate documentdate date datereceived"
            + " receiveddate"),
    TIME("timesent senttime emailtimesent emailsenttime"),
    HASH(
        "md5hash md5 hashmd5 md5sum md5hashvalue sha1hash sha1 hashsha1 sha256hash sha256"
            + " hashsha256 hash hashvalue filehash");

    private final String names;

    Role(String names) {
      this.names = names;
    }

    List<String> keys() {
      return List.of(names.split(" "));
    }
  }

  static RowExtras in(Header header) {
    Map<Role, List<String>> columns = new EnumMap<>(Role.class);
    for (Role role : Role.values()) {
      columns.put(role, LoadFileColumns.named(header, role.keys()).toList());
    }
    return new RowExtras(columns);
  }

  /** Refuses a row with one of these columns past its limit. */
  public void checkLimits(Row row) throws BadValue {
    for (Role role : columns.keySet()) {
      for (String name : columns.getOrDefault(role, List.of())) {
        try {
          FieldLimits.check(FieldLimits.NAMES, RowLinks.text(row, row.names().indexOf(name)));
        } catch (BadValue e) {
          throw e.in(name);
        }
      }
    }
  }

  public boolean hasSender(Row row) {
    return !columns.isEmpty() && !first(row, Role.FROM).isEmpty();
  }

  /**
   * All the extras of a row.
   *
   * @param original the native file, or null if none was opened
   */
  public List<String> of(
      DocumentId id,
      Row row,
      ReadSettings settings,
      byte[] text,
      String nativePath,
      @Nullable Part original) {
    ExtrasBuilder extras = new ExtrasBuilder();
    addEnvelope(row, settings, extras);
    if (original != null && original.digest() != null) {
      addUnaccounted(original, text, extras);
      return Stream.concat(original.extras().stream(), extras.build().stream()).distinct().toList();
    }
    Optional<String> hash = hash(row);
    if (hash.isPresent()) {
      extras.add(ExtraKind.ROW_NATIVE, hash.get());
    } else if (!nativePath.isEmpty()) {
      // Nothing is known of the native, so no other row may pass for this one.
      extras.add(ExtraKind.ROW_NATIVE, id.domain(), id.id(), id.version());
    }
    return extras.build();
  }

  /** Adds what a native holds that neither its own extras nor its row's text account for. */
  private static void addUnaccounted(Part original, byte[] rowText, ExtrasBuilder extras) {
    byte[] text = original.text();
    if (original.unreadable() != null) {
      extras.add(ExtraKind.BYTES, Arrays.toString(original.digest()));
    } else if (text.length > 0
        && !Arrays.equals(text, rowText)
        && !TextCover.holds(Sentences.of(rowText), Sentences.of(text))) {
      extras.add(ExtraKind.UNREAD_TEXT, new String(text, UTF_8).replaceAll("\\s+", " "));
    }
  }

  /** Adds one extra for the sender, for each recipient in their role, and for the date. */
  private void addEnvelope(Row row, ReadSettings settings, ExtrasBuilder extras) {
    for (Role role : List.of(Role.FROM, Role.TO, Role.CC, Role.BCC)) {
      values(row, role)
          .flatMap(BETWEEN_PEOPLE::splitAsStream)
          .filter(person -> !person.isBlank())
          .forEach(person -> extras.add(ExtraKind.ROW_ENVELOPE, role.name(), address(person)));
    }
    String date = (first(row, Role.DATE) + " " + first(row, Role.TIME)).strip();
    if (!date.isEmpty()) {
      extras.add(ExtraKind.ROW_ENVELOPE, Role.DATE.name(), instant(date, settings));
    }
  }

  /** The hash of its native file that the row supplies. */
  private Optional<String> hash(Row row) {
    return values(row, Role.HASH)
        .filter(value -> value.length() <= FieldLimits.SHORT_VALUE)
        .map(value -> value.toLowerCase(Locale.ROOT).replace("-", ""))
        .filter(REAL_HASH.asMatchPredicate())
        .findFirst();
  }

  private static String address(String person) {
    String written = person.strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
    Matcher named = NAMED_ADDRESS.matcher(written);
    return named.matches() ? named.group(1).strip() : written;
  }

  private static String instant(String date, ReadSettings settings) {
    try {
      Long millis = Dates.millis(date, settings);
      return millis == null ? date : millis.toString();
    } catch (BadValue unreadable) {
      return date;
    }
  }

  private String first(Row row, Role role) {
    return values(row, role).findFirst().orElse("");
  }

  private Stream<String> values(Row row, Role role) {
    return columns.getOrDefault(role, List.of()).stream()
        .map(name -> RowLinks.text(row, row.names().indexOf(name)).strip())
        .filter(value -> !value.isEmpty());
  }
}

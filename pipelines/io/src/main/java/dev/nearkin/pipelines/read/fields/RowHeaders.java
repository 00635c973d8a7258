package dev.nearkin.pipelines.read.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.read.natives.ExtrasBuilder;
import dev.nearkin.pipelines.read.natives.Part;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.transforms.internal.mail.HeaderBlock;
import dev.nearkin.transforms.internal.mail.MailHeader;
import dev.nearkin.transforms.internal.text.Sentences;
import dev.nearkin.transforms.internal.text.TextCover;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the mail headers of the rows of one layout: in a row's native file, else in its columns.
 */
public final class RowHeaders {
  private static final Map<MailHeader, List<String>> USUAL = new EnumMap<>(MailHeader.class);

  static {
    USUAL.put(MailHeader.FROM, RowExtras.Role.FROM.keys());
    USUAL.put(MailHeader.DATE, RowExtras.Role.DATE.keys());
    USUAL.put(MailHeader.SUBJECT, List.of("emailsubject", "subject"));
    USUAL.put(
        MailHeader.MESSAGE_ID,
        List.of("internetmessageid", "emailmessageid", "messageid", "msgid"));
    USUAL.put(MailHeader.IN_REPLY_TO, List.of("inreplyto", "inreplytoid", "emailinreplytoid"));
    USUAL.put(MailHeader.REFERENCES, List.of("references", "messagereferences"));
    USUAL.put(MailHeader.THREAD_INDEX, List.of("conversationindex", "threadindex"));
    USUAL.put(MailHeader.UNSENT, List.of("draft", "isdraft", "unsent"));
  }

  private final Map<MailHeader, int[]> columns = new EnumMap<>(MailHeader.class);
  private final int[] times;
  private final ReadSettings settings;

  /** For the rows that have these columns. */
  public RowHeaders(List<String> names, ReadSettings settings) {
    this.settings = settings;
    List<String> keys = names.stream().map(ColumnSelection::key).toList();
    USUAL.forEach((header, usual) -> columns.put(header, find(usual, keys)));
    times = find(RowExtras.Role.TIME.keys(), keys);
  }

  /** The columns that a reader has to give for this. */
  static Stream<String> allNames() {
    return Stream.concat(
        USUAL.values().stream().flatMap(List::stream), RowExtras.Role.TIME.keys().stream());
  }

  /**
   * A row's headers, or null if it has no sender. Of a block that opens the text only the date is
   * taken, which may need the settings to be read.
   *
   * @param original the native file, or null if none was opened
   */
  public @Nullable List<String> of(Row row, byte[] text, @Nullable Part original) {
    List<String> ofNative = original == null ? null : original.headers();
    HeaderBlock block = HeaderBlock.opening(text);
    boolean hasSender = !first(row, columns.get(MailHeader.FROM)).isEmpty();
    if (ofNative == null && !hasSender && !block.isOfAnEmail()) {
      return null;
    }
    List<String> lines = new ArrayList<>();
    columns.forEach(
        (header, at) -> {
          String value = first(row, at);
          if (header == MailHeader.DATE) {
            value = value.isEmpty() && !hasSender ? header.in(block.headers()) : value;
            value = instant(value.contains(":") ? value : value + " " + first(row, times));
          } else if (header == MailHeader.UNSENT) {
            value = value.matches("(?i)1|y|yes|true") ? "1" : "";
          }
          header.addTo(lines, value);
        });
    if (original == null || original.digest() == null) {
      return lines;
    }
    List<String> all = MailHeader.merge(ofNative == null ? List.of() : ofNative, lines);
    if (original.unreadable() != null || !TextCover.holds(body(text), body(original.text()))) {
      MailHeader.UNREAD.addTo(all, new ExtrasBuilder().digest(original.digest()));
    }
    return all;
  }

  private static Sentences body(byte[] text) {
    return Sentences.of(HeaderBlock.opening(text).rest(new String(text, UTF_8)).getBytes(UTF_8));
  }

  private String instant(String date) {
    try {
      Long millis =
          date.length() > FieldLimits.SHORT_VALUE ? null : Dates.millis(date.strip(), settings);
      return millis == null ? date : Instant.ofEpochMilli(millis).toString();
    } catch (BadValue unreadable) {
      return date;
    }
  }

  private static int[] find(List<String> usual, List<String> keys) {
    return usual.stream().mapToInt(keys::indexOf).filter(at -> at >= 0).toArray();
  }

  /** A value past the limit is no header. Such a column was not asked for, so it rejects no row. */
  private static String first(Row row, int @Nullable [] columns) {
    for (int column : columns == null ? new int[0] : columns) {
      Object value = row.values().get(column);
      if (!(value instanceof Row.Oversized) && !FieldLimits.exceeds(FieldLimits.NAMES, value)) {
        String text = value instanceof List<?> list ? joined(list) : RowLinks.text(row, column);
        if (!text.isBlank()) {
          return text.strip();
        }
      }
    }
    return "";
  }

  private static String joined(List<?> values) {
    return String.join(
        " ",
        values.stream()
            .map(each -> each instanceof byte[] bytes ? new String(bytes, UTF_8) : "" + each)
            .toList());
  }
}

package dev.nearkin.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.TextRow;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.mail.HeaderBlock;
import dev.nearkin.transforms.internal.mail.Quotations;
import dev.nearkin.transforms.model.DocumentId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The titles and openings of some documents, by which a listing shows what they are about. */
final class Captions {
  private static final int OPENING_BYTES = 240;

  private final Map<DocumentId, String> titles = new HashMap<>();
  private final Map<DocumentId, String> openings = new HashMap<>();

  private Captions() {}

  static Captions of(Snapshot state, Stream<DocumentId> named) {
    return of(state, named, text -> text);
  }

  /** Each opening is of what the sender wrote, without headers and quotations. */
  static Captions ofEmails(Snapshot state, Stream<DocumentId> named) {
    return of(state, named, Captions::ownWords);
  }

  /** It holds one whole text at a time. */
  private static Captions of(
      Snapshot state, Stream<DocumentId> named, UnaryOperator<byte[]> shown) {
    Set<DocumentId> wanted = named.collect(Collectors.toSet());
    List<Text> found = new ArrayList<>();
    try (Rows<Text> documents = state.scan(Table.DOCUMENTS, 0, Text.class)) {
      for (Iterator<Text> rest = documents.iterator();
          found.size() < wanted.size() && rest.hasNext(); ) {
        Text each = rest.next();
        if (!each.deleted && wanted.contains(each.identity())) {
          found.add(each);
        }
      }
    }
    found.sort(Comparator.comparingLong(Text::textKey));
    Captions captions = new Captions();
    try (Rows<TextRow> texts = state.scan(Table.TEXTS)) {
      for (Text document : found) {
        TextRow row = texts.find(document.textKey);
        captions.openings.put(
            document.identity(), row == null ? "" : opening(shown.apply(row.text())));
        captions.titles.put(document.identity(), Objects.requireNonNullElse(document.title, ""));
      }
    }
    return captions;
  }

  /** The start of its text, on one line. Empty for a deleted document. */
  String opening(DocumentId document) {
    return openings.getOrDefault(document, "");
  }

  /** Its title if it has one, and otherwise its opening. */
  String caption(DocumentId document) {
    String title = titles.getOrDefault(document, "");
    return title.isBlank() ? opening(document) : title;
  }

  private static byte[] ownWords(byte[] email) {
    String text = new String(email, UTF_8);
    return new Quotations(HeaderBlock.opening(text).rest(text))
        .paragraphs().stream()
            .filter(paragraph -> paragraph.level() == 0)
            .map(Quotations.Paragraph::text)
            .collect(Collectors.joining(" "))
            .getBytes(UTF_8);
  }

  private static String opening(byte[] text) {
    int end = Math.min(text.length, OPENING_BYTES);
    while (end > 0 && end < text.length && (text[end] & 0xC0) == 0x80) {
      end--;
    }
    String line = new String(text, 0, end, UTF_8).replaceAll("\\s+", " ").strip();
    return end < text.length ? line.replaceFirst(" \\S{1,20}$", "") + "…" : line;
  }

  private record Text(
      long ordinal,
      boolean deleted,
      String domain,
      String id,
      String version,
      long textKey,
      @Nullable String title) {
    DocumentId identity() {
      return new DocumentId(domain, id, version);
    }
  }
}

package dev.nearkin.pipelines.extract.text;

import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Utf8Bytes;
import dev.nearkin.pipelines.read.natives.ExtrasBuilder;
import dev.nearkin.transforms.internal.mail.MailHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a parser found in one document or email. It is filled in as the parser goes. */
public final class ParsedFile {
  /**
   * A file within another.
   *
   * @param parsed an attached Outlook message, which cannot be parsed from bytes of its own, or a
   *     {@code winmail.dat} without the body that it gave its email
   */
  public record Inner(String name, Content.Source bytes, @Nullable ParsedFile parsed) {
    public static Inner of(String name, byte[] bytes) {
      return new Inner(name, () -> Content.of(bytes), null);
    }
  }

  public final StringBuilder text = new StringBuilder();

  /** Documents of their own. */
  public final List<Inner> attachments = new ArrayList<>();

  /** Files whose text is part of this document's. */
  public final List<Inner> embedded = new ArrayList<>();

  /** What it holds that {@link #text} does not show. */
  public final ExtrasBuilder extras = new ExtrasBuilder();

  /**
   * Whether all that a person could see in it is in {@link #text}, {@link #extras} or a file
   * within. Otherwise it is a copy only of the same bytes.
   */
  public boolean accountedFor;

  /** What threading needs of an email, as {@link MailHeader} writes it. */
  public final List<String> headers = new ArrayList<>();

  /** What a page shows beside its text. Unlike an extra, each is the same in a quotation. */
  public final Set<String> details = new TreeSet<>();

  public boolean email;
  public boolean signed;

  /** Whether the parser passed over something that it could not read. */
  public boolean partlyRead;

  /** What the user should know about the reading. */
  public final List<String> warnings = new ArrayList<>();

  public @Nullable Long sent;
  public @Nullable String subject;

  /** Why the text is missing, although the rest was read. */
  public @Nullable String unreadable;

  /** Notes that an email shows something that its text does not, so no quotation covers it. */
  public void addUnread(String content) {
    MailHeader.UNREAD.addTo(headers, extras.digest(Utf8Bytes.encode(content)));
  }

  /** Null unless it is an email. */
  public @Nullable List<String> mailHeaders() {
    return email ? headers.stream().map(Utf8Bytes::wellFormed).toList() : null;
  }
}

package dev.nearkin.transforms.thread;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.internal.mail.Email;
import dev.nearkin.transforms.internal.mail.HeaderBlock;
import dev.nearkin.transforms.internal.mail.MailHeader;
import dev.nearkin.transforms.internal.mail.Quotations;
import dev.nearkin.transforms.internal.mail.ReplyHeaders;
import dev.nearkin.transforms.internal.mail.Subject;
import dev.nearkin.transforms.internal.text.CanonicalText;
import dev.nearkin.transforms.internal.text.TokenRuns;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.EmailAction;
import dev.nearkin.transforms.model.EmailRef;
import dev.nearkin.transforms.model.Kind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that linking needs of an email, without its text.
 *
 * @param content a digest of its sender, subject and body, and of its date if that is unreadable
 * @param attachments those that its headers give by content
 * @param attachmentNames those that its header block names
 * @param details hashes of what it shows beside its text, and a quotation may keep
 * @param mustBeRead whether it is a draft, or shows something that its text does not
 * @param topic {@link Subject#key} of its subject
 * @param quotedTopic the same of the first header block that it quotes
 * @param people hashes of its sender and then of its first recipients
 * @param keys sampled hashes of its text, the least deeply quoted first
 * @param levels how deeply each key is quoted
 */
record EmailSketch(
    Copy copy,
    byte[] content,
    ReplyHeaders replies,
    long[] attachments,
    long[] attachmentNames,
    long[] details,
    boolean mustBeRead,
    int topic,
    int quotedTopic,
    int[] people,
    int[] keys,
    byte[] levels) {
  private static final int RUN = 4;
  private static final int ONE_RUN_IN = 4;
  private static final int TOKENS_OF_AN_OPENING = 8;
  private static final int MOST_OWN_KEYS = 128;
  private static final int MOST_QUOTED_KEYS = 128;
  private static final int MOST_PEOPLE = 32;

  /** With so many, one altered word leaves half of a paragraph's keys as they were. */
  private static final int FEWEST_RUNS = 2 * RUN + 1;

  /** What is reported of one email, whatever its thread. */
  record Copy(
      EmailRef email,
      EmailAction action,
      @Nullable String edrmHash,
      String sender,
      @Nullable Long sent,
      String subject,
      int bodyBytes) {}

  /** Null unless the document is an email, and no attachment or chunk. */
  static @Nullable Email emailOf(Document document) {
    List<String> headers = document.mailHeaders();
    boolean isEmail =
        document.kind() == Kind.EMAIL
            || (document.kind() == Kind.DOCUMENT
                && (headers != null || HeaderBlock.opening(document.utf8()).isOfAnEmail()));
    return isEmail ? Email.of(headers == null ? List.of() : headers, document.text()) : null;
  }

  static EmailSketch of(Document document, Email email, TokenRuns tokens) {
    List<String> headers = email.headers();
    Subject subject = Subject.of(email.subject());
    byte[] body = email.body().getBytes(UTF_8);
    Copy copy =
        new Copy(
            new EmailRef(document.ordinal(), document.id()),
            email.isDraft() ? EmailAction.DRAFT : subject.action(),
            ReplyHeaders.edrmHash(headers),
            email.sender(),
            email.sent(),
            email.subject(),
            body.length);
    List<String> unread = new ArrayList<>(MailHeader.UNREAD.allIn(headers));
    if (document.unreadable() || document.utf8().length == 0) {
      // Nothing is known of its body, so it is like no other.
      unread.add(document.id().toString());
    }
    String date = copy.sent == null ? MailHeader.DATE.in(headers) : "";
    ByteWriter content = new ByteWriter().writeString(copy.sender).writeString(copy.subject);
    content.writeString(date).writeString(unread.toString()).writeBytes(CanonicalText.of(body));

    Quotations quotations = new Quotations(email.body());
    IntArrayList keys = new IntArrayList();
    ByteArrayOutputStream levels = new ByteArrayOutputStream();
    sample(quotations, tokens, keys, levels);
    return new EmailSketch(
        copy,
        Message.digest(content),
        ReplyHeaders.of(headers),
        Families.attachmentsIn(headers),
        MailHeader.ATTACHMENT_NAMES.allIn(headers).stream()
            .flatMap(line -> Stream.of(line.toLowerCase(Locale.ROOT).split(";", -1)))
            .filter(name -> !name.isBlank())
            .mapToLong(name -> Hashing.komihash5_0().hashCharsToLong(name.strip()))
            .toArray(),
        MailHeader.DETAIL.allIn(headers).stream()
            .mapToLong(Hashing.komihash5_0()::hashCharsToLong)
            .sorted()
            .toArray(),
        email.isDraft() || !unread.isEmpty(),
        subject.key(),
        Subject.of(quotations.quotedSubject()).key(),
        Stream.concat(Stream.of(copy.sender), email.recipients().stream())
            .limit(MOST_PEOPLE)
            .mapToInt(Hashing.komihash5_0()::hashCharsToInt)
            .toArray(),
        keys.toIntArray(),
        levels.toByteArray());
  }

  /** The opening of each paragraph and some of its runs. */
  private static void sample(
      Quotations quotations, TokenRuns tokens, IntArrayList keys, ByteArrayOutputStream levels) {
    List<Quotations.Paragraph> paragraphs = new ArrayList<>(quotations.paragraphs());
    paragraphs.sort(Comparator.comparingInt(Quotations.Paragraph::level));
    LongOpenHashSet seen = new LongOpenHashSet();
    int own = 0;
    for (Quotations.Paragraph paragraph : paragraphs) {
      int most = paragraph.level() == 0 ? MOST_OWN_KEYS : own + MOST_QUOTED_KEYS;
      int count = keys.size() < most ? tokens.read(paragraph.text().getBytes(UTF_8)) : 0;
      if (count > 0) {
        long[] runs = tokens.runs(RUN, 0);
        long opening = tokens.runs(Math.min(count, TOKENS_OF_AN_OPENING), 1)[0];
        int mask = oneRunIn(runs) - 1;
        for (int i = -1; i < runs.length && keys.size() < most; i++) {
          int key = (int) ((i < 0 ? opening : runs[i]) >>> Integer.SIZE);
          if ((i < 0 || (runs[i] & mask) == 0)
              && seen.add((long) key << Integer.SIZE | paragraph.level())) {
            keys.add(key);
            levels.write(Math.min(paragraph.level(), Byte.MAX_VALUE));
          }
        }
      }
      own = paragraph.level() == 0 ? keys.size() : own;
    }
  }

  /** A power of two, so that a denser sample of a text holds each sparser one. */
  private static int oneRunIn(long[] runs) {
    for (int oneIn = ONE_RUN_IN; oneIn > 1; oneIn /= 2) {
      int sampled = 0;
      for (long run : runs) {
        if ((run & (oneIn - 1)) == 0 && ++sampled == FEWEST_RUNS) {
          return oneIn;
        }
      }
    }
    return 1;
  }

  /** How many of the first keys are of its sender's own words. */
  int ownKeys() {
    int own = 0;
    while (own < levels.length && levels[own] == 0) {
      own++;
    }
    return own;
  }

  boolean quotes() {
    return depth() > 0;
  }

  /** The level of its most deeply quoted key. */
  int depth() {
    return levels.length == 0 ? 0 : levels[levels.length - 1];
  }

  /** Whether it is marked as anything but a first message. */
  boolean hasPrefix() {
    return copy.action != EmailAction.SEND;
  }

  long ordinal() {
    return copy.email.ordinal();
  }
}

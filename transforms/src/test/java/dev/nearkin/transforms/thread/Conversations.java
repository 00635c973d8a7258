package dev.nearkin.transforms.thread;

import static java.util.stream.Collectors.joining;

import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes random conversations, and knows what each message says without reading its text. */
final class Conversations {
  private static final List<String> PEOPLE = List.of("ann", "bob", "cy", "di");

  private final Random random;
  private final List<Mail> written = new ArrayList<>();
  private Instant clock = Instant.parse("2024-03-05T09:00:00Z");

  /** How a reply shows the message that it answers. */
  enum Style {
    ON_TOP,
    BELOW,
    INLINE,
    OUTLOOK,
    FORWARD,
    /** As in the text of HTML. */
    UNMARKED,
    TRIMMED,
    ALTERED,
    NO_QUOTATION
  }

  /** A sentence or a header block, below so many {@code >}. */
  record Paragraph(int marks, String text) {}

  /** A message. The first of a conversation has no parent. */
  record Mail(
      String name,
      int conversation,
      @Nullable Mail parent,
      Style style,
      String sender,
      Instant sent,
      String subject,
      List<Paragraph> body,
      Set<String> attachments) {
    List<Mail> ancestors() {
      return Stream.iterate(parent, each -> each != null, Mail::parent).toList();
    }

    boolean hasTheTextOf(Mail other) {
      int found = 0;
      for (Paragraph each : body) {
        found += found < other.body.size() && each.text.equals(other.body.get(found).text) ? 1 : 0;
      }
      return found == other.body.size();
    }

    boolean covers(Mail other) {
      return hasTheTextOf(other) && attachments.containsAll(other.attachments);
    }

    private String headerBlock(String dateLabel) {
      return "From: %s@example.com\n%s: %s\nTo: all@example.com\nSubject: %s"
          .formatted(sender, dateLabel, sent, subject);
    }
  }

  Conversations(Random random) {
    this.random = random;
  }

  /** Some conversations that overlap in time. The earliest message comes first. */
  List<Mail> write(int conversations, int messages) {
    written.clear();
    for (int number = 0; number < messages; number++) {
      clock = clock.plusSeconds(1 + random.nextInt(random.nextInt(10) == 0 ? 9_000_000 : 5_000));
      int conversation = random.nextInt(conversations);
      List<Mail> before = written.stream().filter(m -> m.conversation == conversation).toList();
      int answered = random.nextInt(3) == 0 ? random.nextInt(before.size() + 1) : before.size();
      Mail parent = before.isEmpty() ? null : before.get(Math.min(answered, before.size() - 1));
      written.add(next("m" + number, conversation, parent));
    }
    return List.copyOf(written);
  }

  private Mail next(String name, int conversation, @Nullable Mail parent) {
    Style style = parent == null ? Style.NO_QUOTATION : pick(List.of(Style.values()));
    String sender = pick(PEOPLE);
    List<Paragraph> own = new ArrayList<>();
    IntStream.range(0, 1 + random.nextInt(3)).forEach(i -> own.add(new Paragraph(0, sentence())));
    own.add(new Paragraph(0, "Kind regards from " + sender + " of the Example Trading Company."));
    Set<String> attachments = new TreeSet<>();
    if (parent != null && (style == Style.FORWARD || random.nextInt(3) == 0)) {
      parent.attachments.stream().filter(each -> random.nextInt(5) > 0).forEach(attachments::add);
    }
    if (random.nextInt(4) == 0) {
      attachments.add(sentence());
    }
    String prefix = parent == null ? "" : style == Style.FORWARD ? "FW: " : "Re: ";
    String subject = prefix + "Matter " + conversation;
    List<Paragraph> body = parent == null ? own : reply(own, parent, style);
    return new Mail(name, conversation, parent, style, sender, clock, subject, body, attachments);
  }

  private List<Paragraph> reply(List<Paragraph> own, Mail parent, Style style) {
    List<Paragraph> quoted = new ArrayList<>();
    parent.body.forEach(each -> quoted.add(new Paragraph(each.marks + 1, each.text)));
    List<Paragraph> says = one("On %s, %s wrote:".formatted(parent.sent, parent.sender));
    int first = IntStream.range(0, quoted.size()).filter(i -> isOwn(parent, i)).min().orElseThrow();
    return switch (style) {
      case ON_TOP -> join(own, says, quoted);
      case BELOW -> join(says, quoted, own);
      case INLINE ->
          join(
              join(says, quoted.subList(0, first + 1), one(sentence())),
              quoted.subList(first + 1, quoted.size()),
              own);
      case OUTLOOK -> join(own, one(parent.headerBlock("Sent")), parent.body);
      case FORWARD ->
          join(
              own,
              one("----- Forwarded message -----\n" + parent.headerBlock("Date")),
              parent.body);
      case UNMARKED -> join(own, says, parent.body);
      case TRIMMED -> join(says, quoted.subList(first, first + 1), own);
      case ALTERED -> {
        quoted.set(first, new Paragraph(1, quoted.get(first).text.replaceFirst(" ", " not ")));
        yield join(own, says, quoted);
      }
      case NO_QUOTATION -> own;
    };
  }

  private static boolean isOwn(Mail mail, int paragraph) {
    Paragraph each = mail.body.get(paragraph);
    return each.marks == 0 && each.text.endsWith(".");
  }

  /** One copy of a message, with line ends of its own, and its attachments. */
  List<Document> documents(Mail mail, DocumentId id, boolean withReplyHeaders) {
    int width = 30 + Math.floorMod(mail.name.hashCode(), 50);
    String lineEnd = pick(List.of("\n", "\r\n"));
    String body = mail.body.stream().map(each -> wrapped(each, width)).collect(joining("\n"));
    Document email =
        Document.of(id, (mail.headerBlock("Date") + "\n\n" + body).replace("\n", lineEnd));
    if (withReplyHeaders) {
      List<String> ids = new ArrayList<>();
      mail.ancestors().forEach(each -> ids.add(0, "<" + each.name + "@example.com>"));
      email =
          email.withMailHeaders(
              List.of(
                  "Message-ID: <" + mail.name + "@example.com>",
                  "References: " + String.join(" ", ids)));
    }
    List<Document> family = new ArrayList<>(List.of(email));
    for (String text : mail.attachments) {
      DocumentId within = new DocumentId(id.domain(), id.id() + "/" + family.size(), "");
      family.add(Document.of(within, text).withKind(Kind.ATTACHMENT, id.id()));
    }
    Collections.shuffle(family, random);
    return family;
  }

  private static String wrapped(Paragraph paragraph, int width) {
    String text = paragraph.text;
    String lines = text.endsWith(".") ? text.replaceAll("(.{" + width + ",}?) ", "$1\n") : text;
    String marks = "> ".repeat(paragraph.marks);
    return (lines + "\n\n").lines().map(line -> marks + line).collect(joining("\n"));
  }

  private String sentence() {
    return random
        .ints(8 + random.nextInt(12), 0, 26 * 26 * 26)
        .mapToObj(i -> "" + (char) ('a' + i % 26) + (char) ('a' + i / 26 % 26) + i / 676)
        .collect(joining(" ", "The ", "."));
  }

  private <T> T pick(List<T> some) {
    return some.get(random.nextInt(some.size()));
  }

  private static List<Paragraph> one(String text) {
    return List.of(new Paragraph(0, text));
  }

  private static List<Paragraph> join(List<Paragraph> a, List<Paragraph> b, List<Paragraph> c) {
    return Stream.of(a, b, c).flatMap(List::stream).toList();
  }
}

package dev.nearkin.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes seeded conversations: a mailbox with reply headers, or JSONL that has only each email's
 * text. A reply answers one of the last three emails of its thread and quotes it whole, by {@code
 * >} or below a header block. One in five trims the quotation, and one in fifty alters it.
 */
public final class MailCollections {
  private static final int LONG_THREAD_IN = 20;
  private static final int PEOPLE = 500;
  private static final int WORDS = 30_000;
  private static final String FOOTER =
      "This message is confidential. If it was not meant for you, please tell us and delete it.\n";

  private final Random random = new Random(1);
  private final List<String> vocabulary =
      IntStream.range(0, WORDS).mapToObj(unused -> letters(3 + random.nextInt(6))).toList();
  private final Writer out;
  private final boolean mailbox;
  private int written;

  private record Email(int number, String headers, String own, String body) {}

  private MailCollections(Writer out, boolean mailbox) {
    this.out = out;
    this.mailbox = mailbox;
  }

  /**
   * Takes the name of a collection, a file that ends in .mbox or .jsonl, and how many emails. In
   * {@code long-thread} a twentieth are one thread, and in {@code one-subject} half share a
   * subject.
   */
  public static void main(String[] args) throws IOException {
    try (Writer out = Files.newBufferedWriter(Path.of(args[1]))) {
      MailCollections writer = new MailCollections(out, args[1].endsWith(".mbox"));
      int emails = Integer.parseInt(args[2]);
      switch (args[0]) {
        case "ordinary" -> {}
        case "long-thread" -> writer.thread("The long one", emails / LONG_THREAD_IN);
        case "one-subject" -> {
          while (writer.written < emails / 2) {
            writer.thread("Daily report", writer.someOf(emails / 2));
          }
        }
        default -> throw new IllegalArgumentException("There is no collection " + args[0]);
      }
      while (writer.written < emails) {
        writer.thread(writer.words(4), writer.someOf(emails));
      }
    }
  }

  /** About four. */
  private int someOf(int emails) {
    return Math.min(emails - written, 1 + (int) (-3.5 * Math.log(1 - random.nextDouble())));
  }

  private void thread(String subject, int emails) throws IOException {
    List<Email> thread = new ArrayList<>();
    thread.add(write(subject, "", ""));
    while (thread.size() < emails) {
      Email parent = thread.get(Math.max(0, thread.size() - 1 - random.nextInt(3)));
      String quoted = random.nextInt(5) == 0 ? parent.own : parent.body;
      quoted = random.nextInt(50) == 0 ? quoted.replaceFirst(" ", " not ") : quoted;
      String quotation =
          random.nextBoolean()
              ? "\nOn Monday, a colleague wrote:\n" + quoted.replaceAll("(?m)^", "> ")
              : "\n-----Original Message-----\n" + parent.headers + "\n" + quoted;
      thread.add(write("Re: " + subject, "In-Reply-To: " + id(parent.number) + "\n", quotation));
    }
  }

  private Email write(String subject, String replyHeader, String quotation) throws IOException {
    OffsetDateTime sent = OffsetDateTime.parse("2020-01-01T00:00Z").plusMinutes(written);
    String headers =
        "From: p%d@example.com\nTo: p%d@example.com\nDate: %s\nSubject: %s\n"
            .formatted(
                random.nextInt(PEOPLE),
                random.nextInt(PEOPLE),
                DateTimeFormatter.RFC_1123_DATE_TIME.format(sent),
                subject);
    String own =
        random
            .ints(2 + random.nextInt(9), 6, 14)
            .mapToObj(count -> "The " + words(count) + ".\n")
            .collect(Collectors.joining("", "", "\n" + FOOTER));
    Email email = new Email(written++, headers, own, own + quotation);
    if (mailbox) {
      out.write("From someone Wed Jan  1 00:00:00 2020\nMessage-ID: " + id(email.number) + "\n");
      out.write(replyHeader + headers + "\n" + email.body + "\n");
    } else {
      String text = (headers + "\n" + email.body).replace("\n", "\\n");
      out.write("{\"id\": \"" + email.number + "\", \"text\": \"" + text + "\"}\n");
    }
    return email;
  }

  private static String id(int number) {
    return "<" + number + "@example.com>";
  }

  /** By Zipf's law. */
  private String words(int count) {
    return random
        .doubles(count)
        .mapToObj(share -> vocabulary.get((int) Math.pow(WORDS, share) - 1))
        .collect(Collectors.joining(" "));
  }

  private String letters(int count) {
    return new String(random.ints(count, 'a', 'z' + 1).toArray(), 0, count);
  }
}

package dev.nearkin.transforms.internal.mail;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An email's headers and its body, whatever form it came in.
 *
 * @param headers those that were read from its source, and then those that open its text
 */
public record Email(List<String> headers, String body) {
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?<![^\\s<\\[(:;,\"'])[^\\s<>\\[\\]():;,\"@'][^\\s<>\\[\\]():;,\"@]*+@[\\p{L}\\p{N}.-]++");
  private static final Pattern SPACES = Pattern.compile("(?U)\\s+");
  private static final Pattern ISO_INSTANT = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z");

  /**
   * Takes a text apart.
   *
   * @param read the headers that its source gave
   */
  public static Email of(List<String> read, String text) {
    HeaderBlock block = HeaderBlock.opening(text);
    return isOwn(block, read)
        ? new Email(MailHeader.merge(read, block.headers()), block.rest(text).strip())
        : new Email(read, text.strip());
  }

  /** A block may also be that of a forwarded email, or a body that starts with "Date:". */
  private static boolean isOwn(HeaderBlock block, List<String> read) {
    String subject = oneLine(MailHeader.SUBJECT.in(read));
    String shown = oneLine(MailHeader.SUBJECT.in(block.headers()));
    return block.isOfAnEmail()
        ? subject.isEmpty() || shown.isEmpty() || subject.equals(shown)
        : block.headers().stream()
                .allMatch(
                    line -> read.contains(line) || MailHeader.of(line) == MailHeader.RECIPIENTS)
            && block.headers().stream().anyMatch(read::contains);
  }

  public String sender() {
    return String.join("; ", people(MailHeader.FROM.in(headers)));
  }

  /** In any role. */
  public List<String> recipients() {
    return MailHeader.RECIPIENTS.allIn(headers).stream()
        .flatMap(line -> people(line).stream())
        .toList();
  }

  public String subject() {
    return oneLine(MailHeader.SUBJECT.in(headers));
  }

  /** Milliseconds since 1970, in whole seconds, or null if the date cannot be read. */
  public @Nullable Long sent() {
    String date = MailHeader.DATE.in(headers);
    try {
      Instant sent =
          ISO_INSTANT.matcher(date).matches() ? Instant.parse(date) : MailDates.parse(date);
      return sent == null ? null : sent.getEpochSecond() * 1000;
    } catch (DateTimeException noDate) {
      return null;
    }
  }

  public boolean isDraft() {
    return MailHeader.UNSENT.in(headers).equals("1");
  }

  /** The addresses in a header, or its names if it has none. Programs rewrite display names. */
  private static List<String> people(String header) {
    String lower = oneLine(header).toLowerCase(Locale.ROOT);
    List<String> addresses =
        ADDRESS.matcher(lower).results().map(MatchResult::group).distinct().toList();
    return addresses.isEmpty()
        ? Stream.of(lower.split(";", -1)).map(String::strip).filter(one -> !one.isEmpty()).toList()
        : addresses;
  }

  static String oneLine(String text) {
    boolean plain = !text.contains("  ");
    for (int at = 0; plain && at < text.length(); at++) {
      plain = text.charAt(at) >= ' ' && text.charAt(at) <= '~';
    }
    return (plain ? text : SPACES.matcher(text).replaceAll(" ")).strip();
  }
}

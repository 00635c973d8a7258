package dev.nearkin.pipelines.extract.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.IDN;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.james.mime4j.dom.address.Address;
import org.apache.james.mime4j.dom.address.Group;
import org.apache.james.mime4j.dom.address.Mailbox;
import org.apache.james.mime4j.field.address.LenientAddressParser;
import org.apache.james.mime4j.stream.ParserCursor;
import org.apache.james.mime4j.util.ByteSequence;
import org.apache.james.mime4j.util.ContentUtil;
import org.jspecify.annotations.Nullable;

/**
 * A sender or a recipient. Programs add, drop and rewrite display names, so one counts only where
 * there is no Internet address.
 */
record Correspondent(String name, String address) {
  /** How the archives of mailing lists disguise an address. */
  private static final Pattern DISGUISED =
      Pattern.compile("(?<=^|[<,] ?)([\\w.+=-]+) at ([\\w-]+\\.[\\w.-]+)");

  /** Outlook repeats an address as its name, without the quotation marks that this needs. */
  private static final Pattern ADDRESS_AS_NAME =
      Pattern.compile("(?<=^|, ?)[^\\s,\"<>@]++@[^\\s,\"<>]++ *+(?=<)");

  private static final Pattern MAILTO = Pattern.compile("[\\[<]mailto:([^\\s\\[\\]<>]++)[\\]>]");

  private static final Pattern QUOTES = Pattern.compile("^[\\s'\"<]+|[\\s'\">\\x00]+$");

  /** What readpst and other converters write where they know only a sender's name. */
  private static final String NO_ADDRESS = "mailer-daemon";

  static Correspondent of(@Nullable String name, @Nullable String address) {
    String shown = name == null ? "" : QUOTES.matcher(name).replaceAll("");
    String plain = address == null ? "" : QUOTES.matcher(address).replaceAll("");
    plain = plain.equalsIgnoreCase(NO_ADDRESS) && !shown.isEmpty() ? "" : plain;
    boolean nameIsAddress = !plain.contains("@") && shown.matches("[^\\s@]+@[^\\s@]+");
    String known = (nameIsAddress ? shown : plain).toLowerCase(Locale.ROOT);
    int domain = known.lastIndexOf('@') + 1;
    return new Correspondent(
        shown, known.substring(0, domain) + IDN.toUnicode(known.substring(domain)));
  }

  /** Those that a header lists. A group without members stands for them. */
  static List<Correspondent> parse(String header) {
    String list = MAILTO.matcher(header).replaceAll("<$1>");
    // Outside a group, a semicolon is Outlook's comma.
    list = list.contains(":") ? list : list.replace(';', ',');
    list = ADDRESS_AS_NAME.matcher(list).replaceAll("");
    List<Correspondent> all = new ArrayList<>();
    // Given a string, Mime4j reads only as many bytes of it as it has characters.
    ByteSequence bytes = ContentUtil.encode(UTF_8, DISGUISED.matcher(list).replaceAll("$1@$2"));
    for (Address address :
        LenientAddressParser.DEFAULT.parseAddressList(bytes, new ParserCursor(0, bytes.length()))) {
      if (address instanceof Mailbox mailbox) {
        all.add(of(mailbox.getName(), mailbox.getAddress()));
      } else if (address instanceof Group group && group.getMailboxes().isEmpty()) {
        all.add(of(group.getName(), null));
      } else if (address instanceof Group group) {
        group.getMailboxes().forEach(each -> all.add(of(each.getName(), each.getAddress())));
      }
    }
    return all;
  }

  boolean hasInternetAddress() {
    return address.contains("@") && !address.startsWith("imceaex-") && !address.startsWith("/o=");
  }

  boolean isNobody() {
    return !hasInternetAddress() && identity().matches("(undisclosed-?recipients?[:;]*)?");
  }

  /** How an email's text names it. */
  String shown() {
    return hasInternetAddress() || name.isEmpty() ? address : name.toLowerCase(Locale.ROOT);
  }

  /** What tells it from others. Mime4j takes the brackets in an Exchange address for a comment. */
  String identity() {
    String known = address.isEmpty() ? shown() : address;
    return known.replaceAll(known.startsWith("/o=") ? "\\([^()]*\\)|\\s" : "\\s", "");
  }
}

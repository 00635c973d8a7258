package dev.nearkin.pipelines.samples;

import static dev.nearkin.pipelines.samples.MailReadingTest.assertAlike;
import static dev.nearkin.pipelines.samples.MailReadingTest.mail;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasItem;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertTrue;

import dev.nearkin.transforms.model.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.Test;

/** A {@code .msg} file or a {@code winmail.dat} reads as its message does in the Internet form. */
public class OutlookReadingTest {
  private static final String EXCHANGE = "/O=MILL/OU=GROUP (AB12)/CN=RECIPIENTS/CN=";
  private static final String DATE = "Date: 5 Mar 2024 09:15:00 +0000\n";
  private static final String HTML =
      "<p>Caf&eacute; <s>é</s> Да € {<a href=\"menu.html\">menu</a>}</p>";
  private static final String HTML_IN_RTF =
      "{\\rtf1\\ansi\\ansicpg1252\\fromhtml1{\\fonttbl{\\f0\\fcharset0 Arial;}{\\f1\\fcharset204 Arial;}}"
          + "{\\*\\htmltag64 <p>}Caf{\\*\\htmltag84 &eacute;}\\htmlrtf \\'e9\\htmlrtf0  "
          + "{\\*\\htmltag84 <s>}\\'e9{\\*\\htmltag92 </s>} \\htmlrtf {\\f1 \\htmlrtf0 \\'c4\\'e0\\htmlrtf }\\htmlrtf0  \\u8364? \\{"
          + "{\\*\\mhtmltag84 <a href=\"other\">}{\\*\\htmltag84 <a href=\"menu.html\">}menu{\\*\\htmltag92 </a>}\\}"
          + "{\\*\\htmltag72 </p>}}";
  private static final String HTML_MAIL = "Content-Type: text/html; charset=utf-8\n\n" + HTML;

  private record Recipient(int role, String name, String address) {}

  @Test
  public void recipientsKeepTheirRoles() throws IOException {
    assertAlike(
        mail(
            DATE
                + "From: ada@example.org\nTo: ben@example.org\nCc: cleo@example.org\nBcc: dan@example.org\n\nHello."),
        msg(
            Map.of("0C1A001F", "Ada", "0C1F001F", "Ada@example.org", "1000001F", "Hello."),
            new Recipient(3, "Dan", "dan@example.org"),
            new Recipient(2, "'cleo@example.org'", "cleo@example.org"),
            new Recipient(1, "Ben", "ben@example.org")));
  }

  @Test
  public void theHeadersGiveTheInternetAddressForAnExchangeOne() throws IOException {
    String headers =
        DATE + "From: A. <ada@example.org>\nTo: cleo@example.org, Ben <ben@example.org>\n";
    assertAlike(
        mail(headers + "\n"),
        msg(
            Map.of(
                "0C1A001F",
                "Ada",
                "0C1F001F",
                EXCHANGE + "ADA",
                "007D001F",
                "Microsoft Mail Internet Headers Version 2.0\r\n" + headers),
            new Recipient(1, "Ben", EXCHANGE + "BEN"),
            new Recipient(1, "Cleo", EXCHANGE + "CLEO")));
  }

  @Test
  public void anExchangeAddressTellsNamesakesApart() throws IOException {
    FileParts first = msg(Map.of("0C1A001F", "Ada", "0C1F001F", EXCHANGE + "ADA1"));
    assertAlike(mail(DATE + "From: Ada <" + EXCHANGE + "ADA1>\n\n"), first);
    assertNotEquals(
        first.extras(), msg(Map.of("0C1A001F", "Ada", "0C1F001F", EXCHANGE + "ADA2")).extras());
  }

  @Test
  public void mailSentOnSomeonesBehalfIsFromThem() throws IOException {
    assertAlike(
        mail(DATE + "From: ada@example.org\nSender: ben@example.org\n\n"),
        msg(Map.of("0065001F", "ada@example.org", "0C1F001F", "ben@example.org")));
  }

  @Test
  public void htmlIsReadAlikeInEveryFormThatOutlookKeepsIt() throws IOException {
    assertAlike(mail(DATE + HTML_MAIL), msg(Map.of("1013001F", HTML)));
    assertAlike(mail(DATE + HTML_MAIL), msg(Map.of("10090102", packed(HTML_IN_RTF))));
    assertEquals(
        mail(DATE + HTML_MAIL).text(),
        msg(Map.of("1000001F", "See the HTML.", "1013001F", HTML)).text());
  }

  @Test
  public void aDamagedFormOfTheBodyIsAnExtra() throws IOException {
    FileParts message = msg(Map.of("1000001F", "Hello.", "10090102", new byte[20]));
    assertEquals(mail(DATE + "\nHello.").text(), message.text());
    assertThat(message.kinds(), hasItem("body_part"));
  }

  @Test
  public void anItemThatIsNoMailIsACopyOnlyOfItsBytes() throws IOException {
    assertThat(msg(Map.of("001A001F", "IPM.Appointment")).kinds(), hasItem("bytes"));
    assertEquals(Kind.DOCUMENT, msg(Map.of("001A001F", "IPM.Contact")).parts().get(0).kind());
    assertEquals(
        Kind.EMAIL, msg(Map.of("001A001F", "IPM.Schedule.Meeting.Request")).parts().get(0).kind());
  }

  @Test
  public void anEmailThatKeptOnlyItsSendersNameHasLessThanItsOriginal() throws IOException {
    FileParts original = msg(Map.of("0C1A001F", "Ada", "0C1F001F", EXCHANGE + "ADA1"));
    FileParts converted = mail(DATE + "From: \"Ada\" <MAILER-DAEMON>\n\n");
    assertEquals(original.text(), converted.text());
    assertTrue(original.extras().containsAll(converted.extras()));
    assertFalse(converted.extras().containsAll(original.extras()));
  }

  @Test
  public void theBodyInAWinmailDatIsItsEmails() {
    byte[] html = "<p>Good <s>rye</s>.".getBytes(ISO_8859_1);
    FileParts inHtml = mail(withWinmail("", tnef(0x0102, 0x1013, html)));
    assertAlike(mail("Content-Type: text/html\n\n<p>Good <s>rye</s>."), inHtml);
    assertEquals(List.of("m.eml", "m.eml/winmail.dat"), inHtml.ids());
    assertEquals(List.of("Good rye.", ""), inHtml.texts());
    assertAlike(mail(HTML_MAIL), mail(withWinmail("", tnef(0x0102, 0x1009, packed(HTML_IN_RTF)))));
    assertEquals(
        "Good rye.",
        mail(withWinmail("", tnef(0x0102, 0x1009, packed("{\\rtf1\\pard Good rye.}")))).text());

    byte[] plain = tnef(0x001F, 0x1000, "Good rye.\0".getBytes(UTF_16LE));
    assertEquals("Good rye.", FileParts.of("winmail.dat", plain).text());
    assertEquals("Good rye.", mail(withWinmail("Good rye.", plain)).text());
    assertEquals(
        "Can you open it?\nGood rye.", mail(withWinmail("Can you open it?", plain)).text());
  }

  @Test
  public void aDamagedWinmailDatLeavesItsEmailReadable() {
    FileParts mail =
        mail(withWinmail("Hello.", new byte[] {0x78, (byte) 0x9F, 0x3E, 0x22, 0, 0, 1, 9}));
    assertEquals("Hello.", mail.text());
    assertNotNull(mail.parts().get(1).unreadable());
  }

  private static String withWinmail(String plain, byte[] tnef) {
    return "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n"
        + plain
        + "\n--b\nContent-Type: application/ms-tnef; name=winmail.dat\nContent-Transfer-Encoding: base64\n\n"
        + Base64.getMimeEncoder().encodeToString(tnef)
        + "\n--b--\n";
  }

  /** A TNEF stream with one MAPI property. */
  private static byte[] tnef(int type, int property, byte[] value) {
    int padded = (value.length + 3) / 4 * 4;
    ByteBuffer out = buffer(33 + padded).putInt(0x223E9F78).putShort((short) 1);
    out.put((byte) 1).putInt(0x00069003).putInt(16 + padded);
    out.putInt(1).putInt(property << 16 | type).putInt(1).putInt(value.length).put(value);
    return out.array();
  }

  /** RTF in Outlook's compressed form, with every byte a literal. */
  private static byte[] packed(String rtf) {
    int size = rtf.length() + (rtf.length() + 7) / 8;
    ByteBuffer out = buffer(16 + size).putInt(12 + size).putInt(rtf.length());
    out.put("LZFu".getBytes(ISO_8859_1)).putInt(0);
    for (int at = 0; at < rtf.length(); at += 8) {
      out.put((byte) 0).put(rtf.substring(at, Math.min(rtf.length(), at + 8)).getBytes(ISO_8859_1));
    }
    return out.array();
  }

  /** A message with these properties, each of them text or bytes. */
  private static FileParts msg(Map<String, Object> properties, Recipient... recipients)
      throws IOException {
    try (POIFSFileSystem file = new POIFSFileSystem()) {
      long ticks =
          (Instant.parse("2024-03-05T09:15:00Z").getEpochSecond() + 11_644_473_600L) * 10_000_000;
      fill(file.getRoot(), 32, 0x00390040, ticks, properties);
      for (int at = 0; at < recipients.length; at++) {
        Recipient recipient = recipients[at];
        fill(
            file.createDirectory("__recip_version1.0_#0000000" + at),
            8,
            0x0C150003,
            recipient.role(),
            Map.of("3001001F", recipient.name(), "3003001F", recipient.address()));
      }
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      file.writeFilesystem(out);
      return FileParts.of("m.msg", out.toByteArray());
    }
  }

  static void fill(
      DirectoryEntry folder, int headerBytes, int tag, long number, Map<String, Object> properties)
      throws IOException {
    byte[] fixed =
        buffer(headerBytes + 16).putInt(headerBytes, tag).putLong(headerBytes + 8, number).array();
    folder.createDocument("__properties_version1.0", new ByteArrayInputStream(fixed));
    for (Map.Entry<String, Object> property : properties.entrySet()) {
      byte[] value =
          property.getValue() instanceof byte[] bytes
              ? bytes
              : property.getValue().toString().getBytes(UTF_16LE);
      folder.createDocument("__substg1.0_" + property.getKey(), new ByteArrayInputStream(value));
    }
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(LITTLE_ENDIAN);
  }
}

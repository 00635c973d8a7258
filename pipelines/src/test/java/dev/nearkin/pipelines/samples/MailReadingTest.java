package dev.nearkin.pipelines.samples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasItem;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.Test;

/** Mail in its Internet forms: dates, addresses, bodies and the files that hold it. */
public class MailReadingTest {
  private static final String SEPARATOR = "From ada@example.org Tue Mar  5 09:15:00 2024\n";
  private static final String HEADERS =
      "From: ada@example.org\nTo: ben@example.org\nSubject: Rye\n\n";

  @Test
  public void linesMayEndInACarriageReturnAlone() {
    String message = "From: ann@example.com\nSubject: Rye\n\nGood rye.\nTen bags.";
    assertAlike(mail(message), mail(message.replace('\n', '\r')));
  }

  @Test
  public void everyWayToWriteAnInstantGivesIt() {
    for (String date :
        List.of(
            "Tue, 05 Mar 2024 14:15:00 +0100 (CET)",
            "Tue, 5 Mar 2024 08:15:00 EST",
            "5 mar 24 06:15 pdt",
            "Tue, 5 Mar 2024 14:15:00 MEZ",
            "Tue, 5 Mar 2024 08:15:00 (EST)",
            "Tue, 5 Mar 2024 18:45:00 +05:30",
            "Tue, 5 Mar 2024 14:15:00 GMT+1",
            "Tue, 5 Mar 2024 08:15:00 -0500 EST",
            "Tue, 5 Mar 2024 13:15:00",
            "Tue,5 Mar 2024 13:15:00 UT",
            "05-Mar-2024 13:15:00 Z",
            "2024-03-05T14:15:00+01:00",
            "2024-03-05T13:15:00.250Z",
            "2024/03/05 22:15:00 +0900",
            "Tue Mar  5 13:15:00 2024",
            "Tue Mar 5 08:15:00 EST 2024",
            "Tue Mar 5 14:15:00 2024 +0100",
            "Tue Mar 5 14:15:00 +0100 2024",
            "Tue Mar 05 2024 14:15:00 GMT+0100 (Central European Time)",
            "Tuesday, March 5th, 2024 at 1:15 PM GMT")) {
      assertEquals(date, "Date: 2024-03-05T13:15:00Z", mail("Date: " + date + "\n\n").text());
    }
  }

  @Test
  public void aDateThatIsNotCertainIsKeptAsWritten() {
    for (String date :
        List.of(
            "05/03/2024 10:15",
            "5 Mar 2024 10:15 IST",
            "30 Feb 2024 10:15 GMT",
            "Di, 5 Mär 2024",
            "soon")) {
      FileParts mail = mail("Date: " + date + "\n\n");
      assertEquals("Date: " + date, mail.text());
      assertEquals(List.of("date"), mail.kinds());
    }
  }

  @Test
  public void everyWayToListRecipientsGivesThem() {
    FileParts plain = mail("To: ada@example.org, ben@example.org\n\n");
    assertEquals("To: ada@example.org; ben@example.org", plain.text());
    for (String to :
        List.of(
            "\"Ben; B.\" <BEN@example.org>, ada@example.org (Ada)",
            "ben@example.org; ada@example.org",
            "パン屋のベンさんと仲間たち <ben@example.org>, ada@example.org",
            "'ben@example.org' <ben@example.org>, ada@example.org <ada@example.org>",
            "Ben [mailto:ben@example.org]; Ada <mailto:ada@example.org>",
            "Bakers: ben@example.org, ada@example.org;",
            "ben@example.org\nTo: ada@example.org, ben@example.org",
            "ben at example.org (Ben), ada at example.org",
            "ada@example.org, ben@example.org\nCc: undisclosed-recipients:;")) {
      assertAlike(plain, mail("To: " + to + "\n\n"));
    }
  }

  @Test
  public void aBlindCopyIsAnExtraAndNoText() {
    FileParts sent = mail("Bcc: cleo@example.org\n" + HEADERS);
    assertEquals(mail(HEADERS).text(), sent.text());
    assertEquals(mail(HEADERS).extras().size() + 1, sent.extras().size());
  }

  @Test
  public void aStubDoesNotHideTheHtml() {
    FileParts mail = alternatives("View this message online.", "<p>Your code is 4711.");
    assertEquals("Your code is 4711.", mail.text());
    assertEquals(List.of("body_part"), mail.kinds());
  }

  @Test
  public void plainTextThatHasTheHtmlsWordsStaysTheText() {
    FileParts same =
        alternatives("Yes.\n> Is it\n> fresh?", "Yes.<blockquote>Is it fresh?</blockquote>");
    assertEquals("Yes.\n> Is it\n> fresh?", same.text());
    assertEquals(List.of(), same.extras());
    FileParts other =
        alternatives("Please pay the baker 50 crowns.", "Please pay the baker 90 crowns.");
    assertEquals("Please pay the baker 50 crowns.", other.text());
    assertEquals(List.of("body_part"), other.kinds());
  }

  @Test
  public void flowedLinesAreJoined() {
    String flowed = "Content-Type: text/plain; format=flowed";
    assertEquals(
        "One two\nFrom three\n> four five \n>> six\n-- \nAda",
        mail(flowed + "\n\nOne \ntwo\n From three\n> four \n> five \n>> six\n-- \nAda").text());
    byte[] japanese = "パンは12 \r\n00円です。".getBytes(Charset.forName("ISO-2022-JP"));
    assertEquals(
        "パンは1200円です。",
        mail(flowed + "; delsp=yes; charset=ISO-2022-JP\n\n" + new String(japanese, ISO_8859_1))
            .text());
  }

  @Test
  public void aBodyIsReadInTheCharsetThatItDeclares() {
    for (List<String> sample :
        List.of(
            List.of("koi8-r", "Да"),
            List.of("iso-8859-2", "Łódź"),
            List.of("iso-8859-15", "5 €"),
            List.of("ks_c_5601-1987", "빵"),
            List.of("gb2312", "面包"),
            List.of("big5", "麵包"),
            List.of("shift_jis", "パン"))) {
      String mail = "Content-Type: text/plain; charset=" + sample.get(0) + "\n\n" + sample.get(1);
      assertEquals(
          sample.get(1),
          FileParts.of("m.eml", mail.getBytes(Charset.forName(sample.get(0)))).text());
    }
  }

  @Test
  public void mailThatIsNotWhollyReadIsACopyOnlyOfItsBytes() {
    assertThat(
        mail("Subject: Rye\nThe blank line is missing.\n\nHello.").kinds(), hasItem("bytes"));
    assertThat(mail("X-Apple-Content-Length: 900\n" + HEADERS).kinds(), hasItem("bytes"));
    assertAlike(mail(HEADERS + "Hello."), mail(SEPARATOR + HEADERS + "Hello."));
  }

  @Test
  public void picturesThatChangePlacesDiffer() {
    String mail =
        "Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n"
            + "Before <img src='cid:1'> after <img src='cid:2'>\n"
            + "--b\nContent-Type: image/png\nContent-ID: <%d>\n\nclean\n"
            + "--b\nContent-Type: image/png\nContent-ID: <%d>\n\nburnt\n--b--\n";
    assertNotEquals(mail(mail.formatted(1, 2)).extras(), mail(mail.formatted(2, 1)).extras());
  }

  @Test
  public void noLineOfABodySplitsAMailbox() {
    for (String body :
        List.of(
            "From Monday 4 March 2024 at 10:30 we are shut.\nNote: bring a key.",
            "From Ada\n\nWith thanks.",
            "From now until 10:30\nTo: all staff",
            SEPARATOR + "That line starts each message.")) {
      String message = HEADERS + "Hello.\n\n" + body + "\n";
      assertEquals(
          List.of(mail(message).text(), mail(message).text()),
          FileParts.of("box.mbox", SEPARATOR + message + "\n" + SEPARATOR + message).texts());
    }
  }

  @Test
  public void everyKindOfSeparatorSplitsAMailbox() {
    for (String separator :
        List.of(
            "From - Tue Mar 05 09:15:00 2024\r\n",
            "From 17@xxx Tue Mar 05 09:15:00 +0000 2024\n",
            "From ada at example.org  Tue Mar  5 09:15:00 2024\n",
            "From MAILER-DAEMON\n",
            "From \n")) {
      assertEquals(
          List.of("box.mbox/1.eml", "box.mbox/2.eml"),
          FileParts.of("box.mbox", (separator + HEADERS + "Hello.\n").repeat(2)).ids());
    }
  }

  @Test
  public void aContentLengthThatIsRightKeepsAQuotedMessageInItsBody() {
    String body = "See this:\n\n" + SEPARATOR + HEADERS + "Old.\n";
    String box = SEPARATOR + "Content-Length: %d\n" + HEADERS + body + "\n" + SEPARATOR + HEADERS;
    assertEquals(2, FileParts.of("box.mbox", box.formatted(body.length())).ids().size());
    assertEquals(3, FileParts.of("box.mbox", box.formatted(body.length() - 9)).ids().size());
    assertEquals(3, FileParts.of("box.mbox", box.formatted(99999)).ids().size());
  }

  @Test
  public void anAppleMailFileIsTheMessageWithinIt() {
    String message = HEADERS + "Hello.\n";
    String emlx =
        message.length() + "   \n" + message + "<?xml version=\"1.0\"?>\n<plist><dict/></plist>\n";
    assertAlike(mail(message), FileParts.of("7.emlx", emlx));
    assertAlike(mail(message), FileParts.of("7.emlx", emlx.replace("\n", "\r\n")));
  }

  @Test
  public void aTextFileIsAMailboxOnlyIfItStartsLikeOne() {
    String archive = "From ada at example.org  Tue Mar  5 09:15:00 2024\n" + HEADERS + "Hello.\n\n";
    assertEquals(
        List.of("March.txt/1.eml", "March.txt/2.eml"),
        FileParts.of("March.txt", archive.repeat(2)).ids());
    for (String prose :
        List.of("From Monday at 10:30 we are shut.\n" + HEADERS, SEPARATOR + "starts a mailbox.")) {
      assertEquals(List.of(prose), FileParts.of("note.txt", prose).texts());
    }
  }

  @Test
  public void aDomainIsTheSameInEitherSpelling() {
    assertAlike(mail("To: ada@bäcker.example\n\n"), mail("To: ada@xn--bcker-gra.example\n\n"));
  }

  @Test
  public void anAttachmentsNameIsAnExtraThatGoesWithItsContent() {
    String part = "--b\nContent-Disposition: attachment; filename=%s\n\n%s\n";
    String two = "Content-Type: multipart/mixed; boundary=b\n\n" + part + part + "--b--\n";
    List<String> extras = mail(two.formatted("old", "Rye", "new", "Oats")).extras();
    assertEquals(extras, mail(two.formatted("new", "Oats", "old", "Rye")).extras());
    assertNotEquals(extras, mail(two.formatted("old", "Oats", "new", "Rye")).extras());
    assertNotEquals(
        mail(two.formatted("請求書1", "Rye", "new", "Oats")).extras(),
        mail(two.formatted("請求書2", "Rye", "new", "Oats")).extras());
  }

  private static FileParts alternatives(String plain, String html) {
    return mail(
        "Content-Type: multipart/alternative; boundary=b\n\n--b\n\n"
            + plain
            + "\n--b\nContent-Type: text/html\n\n"
            + html
            + "\n--b--\n");
  }

  static FileParts mail(String message) {
    return FileParts.of("m.eml", message);
  }

  static void assertAlike(FileParts expected, FileParts actual) {
    assertEquals(expected.text(), actual.text());
    assertEquals(expected.extras(), actual.extras());
  }
}

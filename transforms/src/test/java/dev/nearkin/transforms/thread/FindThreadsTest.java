package dev.nearkin.transforms.thread;

import static dev.nearkin.transforms.testing.TestRunner.collect;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.EmailRef;
import dev.nearkin.transforms.model.ThreadedEmail;
import dev.nearkin.transforms.testing.TestRunner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.jspecify.annotations.Nullable;
import org.junit.BeforeClass;
import org.junit.Test;

/** The rules that random conversations do not reach. Each case is a domain. */
public class FindThreadsTest {
  private static final String ASK = "Please pay the invoice for the crane by Friday.";
  private static final String FOOTER =
      "\n\nThis message is confidential. If it was not meant for you, tell us and delete it.";
  private static final int SINGLE_SENTENCES = 300;
  private static final List<Document> DOCUMENTS = new ArrayList<>();
  private static List<ThreadedEmail> found = List.of();

  @BeforeClass
  public static void thread() {
    add("negated", mail(1, "A", "Pay the invoice."), mail(2, "Re: A", "> Do not pay the invoice."));
    add("short", mail(1, "A", "Approved."), mail(2, "Re: A", "Thanks.\n\n> Rejected."));
    add(
        "draft",
        mail(1, "A", ASK).replace("To:", "X-Unsent: 1\nTo:"),
        mail(2, "Re: A", "Done.\n\n> " + ASK));
    add("tie", mail(1, "Re: A", "Done.\n\n> " + ASK), mail(1, "A", ASK));
    add("resent", mail(1, "A", ASK), mail(2, "A", ASK));
    add("recipients", mail(1, "A", ASK), mail(1, "A", ASK).replace("bob@", "cy@"));
    add(
        "listed",
        mail(1, "A", ASK).replace("To:", "Attachments: a.pdf\nTo:"),
        mail(2, "Re: A", "Done.\n\n> " + ASK));
    add(
        "unspaced",
        mail(1, "A", "Pay it\nAnn"),
        mail(2, "Re: A", "Paid\nBob\n" + "_".repeat(32) + "\n" + mail(1, "A", "Pay it\nAnn"))
            .replace("A\n\nPay", "A\nPay"),
        mail(3, "Re: A", "> Paid\n> Bob\n> " + "_".repeat(47) + "\n> Our list"));
    add(
        "renamed",
        mail(1, "A", ASK + FOOTER),
        mail(2, "B", "See below.\n\n" + mail(1, "A", ASK + FOOTER)),
        mail(
            3,
            "Re: C",
            "Why?\n\n> Something else has been said here." + FOOTER.replace("\n", "\n> ")));
    add(
        "german",
        mail(1, "A", ASK),
        mail(2, "AW: A", "Ja.\n\nVon: Ann\nGesendet: Montag\nAn: Bob\nBetreff: A\n\n" + ASK));
    add(
        "notes",
        mail(1, "A", ASK),
        mail(
            2,
            "Re: A",
            "Yes.\n\nAnn Lee\n05/01/2024 10:00 AM\nTo: Bob\ncc:\nSubject: A\n\n" + ASK));
    add(
        "circle",
        mail(1, "A", "One.").replace("To:", "Message-ID: <1@x>\nIn-Reply-To: <2@x>\nTo:"),
        mail(2, "A", "Two.").replace("To:", "Message-ID: <2@x>\nIn-Reply-To: <1@x>\nTo:"));
    add(
        "reports",
        IntStream.range(0, 60)
            .mapToObj(
                i -> {
                  String report = "Site " + i / 2 + " sold " + i / 2 * 7 + " cranes." + FOOTER;
                  return i % 2 == 0
                      ? mail(i / 2, "Report", report)
                      : mail(
                          59 - i / 2, "Re: Report", "Good.\n\n" + report.replaceAll("(?m)^", "> "));
                })
            .toArray(String[]::new));
    add(
        "archive",
        Stream.concat(
                Stream.of(mail(1, "[list] A", ASK), mail(2, "[list] A", "I will.")),
                IntStream.range(0, 20).mapToObj(i -> mail(3, "[list] B" + i, "No.\n\n> Yes " + i)))
            .toArray(String[]::new));
    String passedOn = mail(2, "FW: A", mail(1, "A", ASK));
    add("bare", passedOn, mail(3, "Re: FW: A", "Thanks.\n\n" + passedOn));
    addRepliesToAnUnknownId();
    addLookalikes();
    IntStream.range(0, SINGLE_SENTENCES).forEach(FindThreadsTest::addAlteredSentence);
    add("other", "Subject: no sender\n\n" + ASK, ASK);
    Pipeline pipeline = TestRunner.DIRECT.pipeline();
    found = collect(pipeline.apply(Create.of(DOCUMENTS)).apply(FindThreads.create()));
    pipeline.run().waitUntilFinish();
  }

  @Test
  public void aWholeQuotationOverrulesReplyHeadersAndASignatureDoesNot() {
    assertThat(of("rewritten"), contains("covered by 1", "message, answers 0"));
    assertThat(of("signature"), contains("message", "message"));
  }

  @Test
  public void aSentenceWithinALongerOneIsAlteredAndNotCovered() {
    assertThat(of("negated"), contains("altered", "message, answers 0"));
    assertThat(emails("negated").get(0).alteredWords(), is("{+Do not+} Pay the invoice."));
    assertThat(emails("short").get(0).alteredWords(), is("[-Approved.-]{+Rejected.+}"));
  }

  @Test
  public void oneAlteredWordOfASingleSentenceIsReportedWithoutReplyHeaders() {
    for (int number = 0; number < SINGLE_SENTENCES; number++) {
      assertThat(emails("single" + number).get(0).alteredWords(), containsString("{+never"));
    }
  }

  @Test
  public void aDraftIsReadAlthoughItIsQuoted() {
    assertThat(of("draft"), contains("message", "message, answers 0"));
  }

  @Test
  public void equalTimesGoByEncounterOrder() {
    assertThat(of("tie"), contains("message, answers 1", "message"));
  }

  @Test
  public void aCopyHasTheSameInstantAndAnyRecipients() {
    assertThat(of("resent"), contains("message", "message"));
    assertThat(of("recipients"), contains("message", "message, copy of 0"));
  }

  @Test
  public void anAttachmentCountsThoughOnlyItsNameIsKnown() {
    assertThat(of("listed"), contains("attachment", "message, answers 0"));
  }

  @Test
  public void aHeaderBlockOrARuledLineNeedsNoBlankLineBesideIt() {
    assertThat(
        of("unspaced"), contains("covered by 1", "message, answers 0", "message, answers 1"));
  }

  @Test
  public void aQuotationLinksAcrossSubjectsButAFooterDoesNot() {
    assertThat(of("renamed"), contains("covered by 1", "message, answers 0", "message"));
  }

  @Test
  public void headerBlocksOfOtherLanguagesAndProgramsQuote() {
    assertThat(of("german"), contains("covered by 1", "message, answers 0"));
    assertThat(of("notes"), contains("covered by 1", "message, answers 0"));
  }

  @Test
  public void headersThatNameEachOtherStillGiveATree() {
    assertThat(
        emails("circle").stream().map(ThreadedEmail::depth).sorted().toList(), contains(0, 1));
  }

  @Test
  public void conversationsWithOneSubjectAndFooterStayApart() {
    assertThat(
        of("reports"),
        is(
            IntStream.range(0, 60)
                .mapToObj(i -> i % 2 == 0 ? "covered by " + (i + 1) : "message, answers " + (i - 1))
                .toList()));
  }

  @Test
  public void aSubjectAloneLinksWhereRepliesHaveLostTheirPrefix() {
    assertThat(of("archive").subList(0, 2), contains("message", "message, answers 0"));
  }

  @Test
  public void aForwardWithoutWordsOfItsOwnIsAParent() {
    assertThat(of("bare"), contains("covered by 1", "message, answers 0"));
  }

  @Test
  public void theSameWordsFromAnotherSenderAreNoQuotation() {
    List<ThreadedEmail> votes = emails("votes").subList(1, 3);
    assertThat(votes.stream().filter(ThreadedEmail::inclusive).toList(), hasSize(1));
    assertThat(emails("formula").get(0).inclusive(), is(true));
  }

  @Test
  public void aFileOfTheSameNameMayHaveBeenRevised() {
    assertThat(
        of("revised"), contains("attachment", "attachment, copy of 0", "message, answers 0"));
  }

  @Test
  public void aShortEmailIsCoveredOnlyWithItsSubject() {
    assertThat(of("tags"), contains("message", "message, answers 0"));
    assertThat(of("empty"), contains("covered by 1", "message, answers 0"));
    assertThat(of("headline"), contains("message", "message, answers 0"));
  }

  @Test
  public void aTextWithoutASenderIsNoEmail() {
    assertThat(emails("other"), hasSize(0));
  }

  /** Of 12 to 41 words, so that the sample of its runs is sometimes sparse. */
  private static void addAlteredSentence(int number) {
    String[] words =
        IntStream.range(0, 12 + number % 30)
            .mapToObj(word -> "w" + number + "x" + word)
            .toArray(String[]::new);
    String sent = String.join(" ", words) + ".";
    words[number / 7 % words.length] = "never";
    String quoted = "Why?\n\n> " + String.join(" ", words) + ".";
    add("single" + number, mail(1, "A", sent), mail(2, "Re: A", quoted));
  }

  private static void addLookalikes() {
    String yes = "Yes.\n\n> " + ASK;
    add(
        "votes",
        mail(1, "A", ASK),
        mail(2, "Re: A", yes).replace("ann@", "cy@"),
        mail(3, "Re: A", yes).replace("ann@", "di@"),
        mail(4, "Re: A", "Good.\n\n" + yes.replaceAll("(?m)^", "> ")));
    String formula = "I have read the terms of the purchase, and I approve them.\n\n> " + ASK;
    add(
        "formula",
        mail(1, "Re: A", formula).replace("ann@", "cy@"),
        mail(2, "Re: A", formula).replace("ann@", "di@"));
    add(
        "revised",
        mail(1, "A", ASK).replace("To:", "Attachments: a.pdf\nTo:"),
        mail(1, "A", ASK).replace("To:", "Attachments: a.pdf\nTo:"),
        mail(2, "Re: A", "Mine.\n\n> " + ASK).replace("To:", "Attachments: a.pdf\nTo:"));
    add("tags", mail(1, "[approved] A", ""), mail(2, "Re: [rejected] A", ""));
    add("empty", mail(1, "[approved] A", ""), mail(2, "Re: [approved] A", "Good."));
    add(
        "headline",
        mail(1, "Sell now", "Ann").replace("To:", "Message-ID: <1@x>\nTo:"),
        mail(2, "Lunch", "When?\n\n> Ann").replace("To:", "In-Reply-To: <1@x>\nTo:"));
  }

  private static void addRepliesToAnUnknownId() {
    String first = mail(1, "A", ASK + FOOTER).replace("To:", "Message-ID: <1@x>\nTo:");
    for (Map.Entry<String, String> quoted :
        Map.of("rewritten", ASK, "signature", "Is it lunch yet?").entrySet()) {
      String body = "No.\n\n" + (quoted.getValue() + FOOTER).replaceAll("(?m)^", "> ");
      add(quoted.getKey(), first, mail(2, "Re: A", body).replace("To:", "In-Reply-To: <0@x>\nTo:"));
    }
  }

  private static String mail(int minute, String subject, String body) {
    return "From: ann@example.com\nSent: 5 March 2024 09:%02d\nTo: bob@example.com\nSubject: %s\n\n%s"
        .formatted(minute, subject, body);
  }

  private static void add(String domain, String... texts) {
    for (int i = 0; i < texts.length; i++) {
      DOCUMENTS.add(
          Document.of(new DocumentId(domain, "" + i, ""), texts[i]).withOrdinal(DOCUMENTS.size()));
    }
  }

  private static List<ThreadedEmail> emails(String domain) {
    return found.stream()
        .filter(each -> each.id().domain().equals(domain))
        .sorted(Comparator.comparing(ThreadedEmail::ordinal))
        .toList();
  }

  private static List<String> of(String domain) {
    return emails(domain).stream()
        .map(
            each ->
                (each.inclusive() ? ("" + each.reason()).toLowerCase(Locale.ROOT) : "")
                    + named("covered by ", each.coveredBy())
                    + named(", answers ", each.parent())
                    + named(", copy of ", each.duplicateOf()))
        .toList();
  }

  private static String named(String relation, @Nullable EmailRef other) {
    return other == null ? "" : relation + other.id().id();
  }
}

package dev.nearkin.cli;

import static dev.nearkin.cli.Shell.column;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.nearkin.cli.Shell.Output;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.ThreadRow;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableWriter;
import dev.nearkin.transforms.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/** The thread commands, on one conversation with a branch, a copy and an altered quotation. */
public class ThreadCommandsTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final String OFFER = "We offer 500 euros for the crane. Please answer by Friday.";
  private static final String YES = "Agreed, if you collect it.\n\n> " + OFFER;

  private static Shell built;

  @BeforeClass
  public static void build() throws IOException {
    built = new Shell(FOLDER.newFolder().toPath());
    Files.createDirectory(built.folder().resolve("in"));
    built.file("in/1.eml", mail("ann", 1, 0, OFFER));
    built.file("in/2.eml", mail("bob", 2, 1, YES));
    built.file("in/3.eml", mail("cy", 3, 1, "So much?\n\n> " + OFFER.replace("500", "900")));
    built.file("in/4.eml", "Received: by a server\n" + mail("bob", 2, 1, YES));
    built.file("in/5.eml", mail("di", 5, 0, "Lunch is at noon.").replace("Crane", "Lunch"));
    built.file("in/note.txt", OFFER);
    built.run(built.folder() + "/in");
    assertThat(built.refused("threads", "list"), containsString("nearkin threads build"));
    assertThat(
        build(built),
        allOf(
            containsString(
                "5 emails in 2 threads = 3 to read + 1 covered by a later one + 1 spare"),
            containsString("Left to read: 60% of the emails, with 55% of the text"),
            containsString("1 email quoted with other words")));
  }

  @Test
  public void listGivesTheLargestThreadFirst() {
    assertThat(
        cells(built.rows("threads", "list"), "subject", "emails", "to_read", "spare", "last"),
        contains("Crane|4|2|1|2024-03-05T09:03:00Z", "Lunch|1|1|0|2024-03-05T09:05:00Z"));
  }

  @Test
  public void showDrawsTheTreeOfAThreadOrOfAnEmail() {
    String thread = threadOf(built, "in/1.eml");
    String tree =
        """
        Thread %s: Crane
        4 emails, 2 to read (*)

          in/1.eml  2024-03-05T09:01:00Z  ann@example.com  reply  covered by in/2.eml
          ! in in/3.eml: We offer [-500-]{+900+} euros for the
        * |- in/2.eml  2024-03-05T09:02:00Z  bob@example.com  reply  inclusive (message)
          |  = in/4.eml  spare copy
        * `- in/3.eml  2024-03-05T09:03:00Z  cy@example.com  reply  inclusive (message)
        """
            .formatted(thread);
    assertThat(built.ok("threads", "show", thread.substring(0, 8)), is(tree));
    assertThat(built.ok("threads", "show", "in/3.eml"), is(tree));
    assertThat(
        column(built.rows("threads", "show", thread), "id"),
        contains("in/1.eml", "in/2.eml", "in/4.eml", "in/3.eml"));
  }

  @Test
  public void showRefusesWhatIsNoThread() {
    assertThat(built.refused("threads", "show", "nothing"), containsString("no thread or email"));
    assertThat(built.refused("threads", "show", "in/note.txt"), containsString("is no email"));
    assertThat(built.refused("threads", "show", "t"), containsString("fits 2 threads"));
  }

  @Test
  public void emailsAreFilteredAndHaveTheirEdrmHash() {
    assertThat(toRead(built), contains("in/2.eml", "in/3.eml", "in/5.eml"));
    assertThat(
        cells(built.rows("threads", "emails", "--altered"), "id", "altered_in", "edrm_hash"),
        contains("in/1.eml|in/3.eml|6951b0c9aaaa6050ecdf88a23a82b609"));
  }

  @Test
  public void aLaterRunMakesTheBuildStaleUnlessTheSettingRenewsIt() throws IOException {
    Shell shell = copy();
    assertThat(build(shell), containsString("The threads are current"));
    String thread = threadOf(shell, "in/1.eml");
    String later = mail("ann", 6, 2, "We will.\n\n" + YES.replaceAll("(?m)^", "> "));
    shell.run(shell.file("6.eml", later));
    assertThat(shell.call("threads", "emails").err(), containsString("threads build"));

    String earlier = mail("ed", 9, 0, "Who wants a crane?").replace("09:09", "08:00");
    assertThat(
        shell.run(shell.file("9.eml", earlier.replace("<9@", "<root@")), "--threads"),
        containsString("7 emails in 2 threads = 4 to read + 2 covered"));
    assertThat(shell.call("threads", "emails").err(), is(""));
    assertThat(toRead(shell), contains("in/3.eml", "in/5.eml", "6.eml", "9.eml"));
    assertThat(threadOf(shell, "9.eml"), is(thread));

    shell.ok("delete", "6.eml", "--runner", "direct");
    assertThat(shell.call("threads", "emails").err(), is(""));
    assertThat(toRead(shell), contains("in/2.eml", "in/3.eml", "in/5.eml", "9.eml"));
    shell.ok("verify");
  }

  @Test
  public void aStaleBuildLeavesNothingUnreadAndCompactErasesWhatHasGone() throws IOException {
    Shell shell = copy();
    shell.ok("delete", "in/2.eml", "in/3.eml", "--runner", "direct");
    assertThat(toRead(shell), contains("in/1.eml", "in/4.eml", "in/5.eml"));
    List<Map<String, String>> listed = shell.rows("threads", "emails");
    shell.ok("verify");

    shell.ok("compact", "--runner", "direct");

    assertThat(shell.rows("threads", "emails"), is(listed));
    assertThat(
        shell.state().scan(Table.THREADS).toList(any -> true).toString(),
        allOf(containsString("ann@"), not(containsString("cy@")), not(containsString("{+900+}"))));
    shell.ok("verify");
  }

  @Test
  public void verifyFindsACoverThatLacksTheText() throws IOException {
    Shell shell = copy();
    Snapshot state = shell.state();
    List<ThreadRow> rows = state.scan(Table.THREADS).toList(any -> true);
    try (TableWriter<ThreadRow> writer =
        state.workspace().write(Table.THREADS, 0, state.manifest().number() + 1)) {
      writer.write(rows.get(0).withCoveredByOrdinal(rows.get(2).ordinal()));
      rows.stream().skip(1).forEach(writer::write);
      state
          .workspace()
          .commit(
              state
                  .manifest()
                  .next(Change.begin("test"))
                  .withoutFiles(state.manifest().filesOf(Table.THREADS, 0)::contains)
                  .withFiles(List.of(writer.finish())));
    }
    Output output = shell.call("verify");
    assertThat(output.status(), is(1));
    assertThat(output.out() + output.err(), containsString("\"in/1.eml\" is left unread"));

    shell.ok("threads", "build", "--fresh", "--runner", "direct");
    shell.ok("verify");
  }

  @Test
  public void anAttachmentThatArrivesLaterIsNotLeftUnread() throws IOException {
    Shell shell = copy();
    Map<String, String> terms = Map.of("id", "terms", "text", "The terms.", "of", "in/1.eml");
    shell.run(shell.jsonl("late.jsonl", List.of(terms)), "--parent-field", "of");
    assertThat(toRead(shell), hasItem("in/1.eml"));
    build(shell);
    assertThat(shell.rows("threads", "emails").get(0).get("reason"), is("attachment"));
  }

  @Test
  public void domainsShareNoThreadAndUnreadableDatesAreNamed() throws IOException {
    Shell shell = new Shell(FOLDER.newFolder().toPath());
    shell.run(
        shell.file(
            "mail.csv",
            """
            id,tenant,From,Date Sent,Subject,Message-ID,In-Reply-To,text
            a,x,ann,some day,Crane,1@x,,Buy the crane.
            b,y,bob,some day,Re: Crane,2@x,1@x,"No.

            > Buy the crane."
            c,y,ann,,,<,>>,
            a,z,ann,some day,Crane,1@x,,Buy the crane.
            """),
        "--domain-field",
        "tenant");
    Output output = shell.call("threads", "build", "--runner", "direct");
    assertThat(output.out(), containsString("4 emails in 4 threads = 4 to read"));
    assertThat(output.err(), containsString("4 emails without a readable date"));
    assertThat(column(shell.rows("threads", "emails", "--domain", "y"), "id"), contains("b", "c"));
    assertThat(
        shell.refused("threads", "show", threadOf(shell, "b"), "--domain", "x"),
        containsString("no thread or email"));
  }

  @Test
  public void aWorkspaceWithoutMailSaysWhatAnEmailIs() throws IOException {
    Shell shell = new Shell(FOLDER.newFolder().toPath());
    assertThat(
        shell.run(shell.file("note.txt", OFFER), "--threads"),
        containsString("A record is an email if"));
    assertThat(shell.rows("threads", "list"), empty());
    shell.ok("verify");
  }

  @Test
  @Category(Slow.class)
  public void flinkBuildsTheSame() throws IOException {
    Shell shell = copy();
    shell.ok("threads", "build", "--fresh", "--runner", "flink");
    assertThat(shell.rows("threads", "emails"), is(built.rows("threads", "emails")));
  }

  @Test
  public void whatHtmlShowsBesideItsTextHasToBeQuotedToo() throws IOException {
    Shell shell = new Shell(FOLDER.newFolder().toPath());
    Files.createDirectory(shell.folder().resolve("in"));
    Map<String, String> pages =
        Map.of(
            "struck", "Pay <s>102</s> euros.",
            "raised", "Pay 10<sup>2</sup> euros.",
            "link", "Pay <a href='https://example.com/bill'>102</a> euros.",
            "picture", "Pay 102 euros.<img src='data:image/png;base64,AAAA'>",
            "font", "<font face=Arial>Pay 102 euros.</font>");
    for (Map.Entry<String, String> page : pages.entrySet()) {
      for (String quoted : List.of("kept", "lost")) {
        String name = page.getKey() + "-" + quoted;
        String reply = "<p>No.</p>" + (quoted.equals("kept") ? page.getValue() : "Pay 102 euros.");
        shell.file("in/" + name + "-1.eml", html(name, mail("ann", 2, 0, page.getValue())));
        shell.file("in/" + name + "-2.eml", html(name, mail("bob", 3, 2, reply)));
      }
    }
    String forms =
        "--b\n\nPay the 102 euros.\n--b\nContent-Type: text/html\n\nNever pay the 102 euros.\n--b--";
    shell.file(
        "in/forms-1.eml",
        "Content-Type: multipart/alternative; boundary=b\n" + mail("ann", 2, 0, forms));
    shell.file("in/forms-2.eml", mail("bob", 3, 2, "No.\n\n> Pay the 102 euros."));
    shell.run(shell.folder().resolve("in").toString(), "--threads");
    assertThat(
        toRead(shell).stream().filter(id -> id.endsWith("-1.eml")).toList(),
        contains(
            "in/forms-1.eml",
            "in/link-lost-1.eml",
            "in/picture-lost-1.eml",
            "in/raised-lost-1.eml",
            "in/struck-kept-1.eml",
            "in/struck-lost-1.eml"));
  }

  private static String html(String thread, String mail) {
    return "Content-Type: text/html\n"
        + mail.replace("Crane", thread).replace("@example.com>", "@" + thread + ">");
  }

  private static Shell copy() throws IOException {
    return built.copyTo(FOLDER.newFolder().toPath());
  }

  private static String build(Shell shell) {
    return shell.ok("threads", "build", "--runner", "direct");
  }

  private static List<String> toRead(Shell shell) {
    return column(shell.rows("threads", "emails", "--to-read"), "id");
  }

  private static String threadOf(Shell shell, String id) {
    return shell.rows("threads", "show", id).get(0).get("thread");
  }

  private static List<String> cells(List<Map<String, String>> rows, String... names) {
    return rows.stream()
        .map(row -> Stream.of(names).map(row::get).collect(Collectors.joining("|")))
        .toList();
  }

  /** The first email answers one that is not there at first. */
  private static String mail(String sender, int number, int answered, String body) {
    return """
    From: %s@example.com
    To: all@example.com
    Date: Tue, 5 Mar 2024 09:0%d:00 +0000
    Subject: %sCrane
    Message-ID: <%d@example.com>
    In-Reply-To: %s

    %s
    """
        .formatted(
            sender,
            number,
            answered == 0 ? "" : "Re: ",
            number,
            number == 1
                ? "<root@example.com>"
                : answered == 0 ? "" : "<" + answered + "@example.com>",
            body);
  }
}

package dev.nearkin.server;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasKey;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.not;

import dev.nearkin.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The overlay's threading columns over two deliveries, from the command line and the server. */
public class ThreadOverlayTest {
  private static final String QUESTION = "Can the depot take ten more bins on Friday?";

  /** By md5sum, of the Message-ID with its angle brackets. */
  private static final String HASH = "f85ad9d31c9285c234d83768a50dcc29";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Shell shell;
  private Path file;

  @Before
  public void begin() {
    shell = new Shell(folder.getRoot().toPath());
    file = shell.folder().resolve("overlay.csv");
  }

  @Test
  public void aLaterDeliveryShowsInTheChangedRowsOnceTheThreadsAreBuiltAgain() throws IOException {
    write("one/ann/note.txt", "Not an email.");
    write("one/ann/question.eml", mail("ann", 9, "Message-ID: <q@example.com>", QUESTION));
    deliver("one", "a");
    assertThat(changedRows().get(0), not(hasKey("Inclusive Email")));
    build();
    assertThat(
        marks(changedRows()),
        contains(
            "one/ann/note.txt|ann||||||",
            "one/ann/question.eml|ann|1|SEND|Yes|MESSAGE|No|" + HASH,
            "one/ann/question.eml/a.txt|ann|1||Yes||No|"));

    // The Bcc is an extra, so only the build knows this for a copy.
    write(
        "two/bob/copy.eml",
        mail("ann", 9, "Message-ID: <q@example.com>\nBcc: cy@example.com", QUESTION));
    write(
        "two/bob/reply.eml",
        mail("bob", 10, "In-Reply-To: <q@example.com>", "It can.\n\n> " + QUESTION));
    deliver("two", "a");
    String earlier = Files.readString(file);
    assertThat(
        shell.refused("overlay", "--to", file.toString(), "--domain", "a"),
        containsString("nearkin threads build -w " + shell.workspace()));
    assertThat(Files.readString(file), is(earlier));
    build();
    List<Map<String, String>> rows = changedRows();
    assertThat(
        marks(rows),
        contains(
            "one/ann/question.eml|ann; bob|1|SEND|No||No|" + HASH,
            "one/ann/question.eml/a.txt|ann; bob|1||No||No|",
            "two/bob/copy.eml|ann; bob|1|SEND|No||Yes|" + HASH,
            "two/bob/copy.eml/a.txt|ann; bob|1||No||Yes|",
            "two/bob/reply.eml|bob|2|REPLY|Yes|MESSAGE|No|",
            "two/bob/reply.eml/a.txt|bob|2||Yes||No|"));
    assertThat(Shell.column(rows, "Email Thread Group").stream().distinct().count(), is(1L));
    List<String> places = Shell.column(rows, "Email Threading ID");
    assertThat(places.get(3), is(places.get(0)));
    assertThat(places.get(0), lessThan(places.get(4)));

    // Another domain's delivery leaves this one's build as good as it was.
    write("three/dan/note.txt", "Another matter.");
    deliver("three", "b");
    shell.ok("overlay", "--to", file.toString(), "--domain", "a");
    assertThat(
        marks(Shell.parseCsv(Files.readString(file).substring(1))), hasItem(marks(rows).get(0)));
    try (Served served = new Served(shell)) {
      assertThat(
          served
              .send(served.token("a", "overlay", "a"), "POST", "/overlay", "format", "csv")
              .body(),
          is(Files.readString(file)));
      assertThat(
          served.send(served.token("b", "overlay", "b"), "POST", "/overlay").statusCode(), is(400));
    }

    shell.ok("delete", "two/bob/reply.eml", "--domain", "a");
    shell.refused("overlay", "--changed", "--to", file.toString(), "--domain", "a");
    build();
    assertThat(
        marks(changedRows()),
        hasItem("one/ann/question.eml|ann; bob|1|SEND|Yes|MESSAGE|No|" + HASH));
  }

  @Test
  public void nothingIsLeftUnreadForAVersionThatHasNoRow() throws IOException {
    List<Map<String, Object>> records = new ArrayList<>();
    for (String name : List.of("same", "cut", "file")) {
      String question = "Can the depot take the " + name + " bins on Friday?";
      records.add(email(name + "-q", "1", name, 9, question));
      records.add(email(name + "-r", "1", name, 10, "It can.\n\n> " + question));
    }
    records.add(record("file-q.txt", "1", "file-q", "The sizes of the bins."));
    records.add(record("file-r.txt", "1", "file-r", "The sizes of the bins."));
    // The later versions: one as it was, one without its quotation, and another attachment.
    String reply = "It can.\n\n> Can the depot take the same bins on Friday?";
    records.add(email("same-r", "2", "same", 10, reply));
    records.add(email("same-copy", "1", "same", 10, reply));
    records.add(email("cut-r", "2", "cut", 10, "It can."));
    records.add(record("file-r.txt", "2", "file-r", "Withheld."));
    shell.run(
        shell.jsonl("in.jsonl", records),
        "--version-field=version",
        "--parent-field=parent",
        "--domain=a");
    build();
    assertThat(
        shell.rows("threads", "emails").stream()
            .filter(row -> row.get("id").endsWith("-q"))
            .map(row -> row.get("inclusive"))
            .toList(),
        contains("false", "false", "false"));
    assertThat(
        changedRows().stream()
            .filter(row -> "Yes".equals(row.get("Inclusive Email")))
            .filter(row -> "No".equals(row.get("Email Duplicate Spare")))
            .map(row -> row.get("id"))
            .toList(),
        contains("cut-q", "file-q", "file-r", "file-q.txt", "same-r", "cut-r", "file-r.txt"));
  }

  private static Map<String, Object> email(
      String id, String version, String subject, int hour, String body) {
    String text =
        "From: ann@example.com\nSent: 2024-03-04T%02d:00:00Z\nTo: bob@example.com\nSubject: %s\n\n%s";
    return record(id, version, "", text.formatted(hour, (hour > 9 ? "Re: " : "") + subject, body));
  }

  private static Map<String, Object> record(String id, String version, String parent, String text) {
    return Map.of("id", id, "version", version, "parent", parent, "text", text);
  }

  private void deliver(String name, String domain) {
    shell.run(shell.folder() + "/" + name, "--custodian-folder", "1", "--domain", domain);
  }

  private void build() {
    shell.ok("threads", "build", "--runner", "direct");
  }

  private List<Map<String, String>> changedRows() throws IOException {
    shell.ok("overlay", "--changed", "--to", file.toString(), "--domain", "a");
    return Shell.parseCsv(Files.readString(file).substring(1));
  }

  private static List<String> marks(List<Map<String, String>> rows) {
    return rows.stream()
        .map(
            row ->
                Stream.of(
                        "id",
                        "All Custodians",
                        "Indentation",
                        "Email Action",
                        "Inclusive Email",
                        "Inclusive Reason",
                        "Email Duplicate Spare",
                        "EDRM MIH")
                    .map(row::get)
                    .collect(joining("|")))
        .toList();
  }

  private void write(String name, String content) throws IOException {
    Files.createDirectories(shell.folder().resolve(name).getParent());
    shell.file(name, content);
  }

  private static String mail(String sender, int hour, String headers, String body) {
    return """
        From: %s@example.com
        To: depot@example.com
        Date: Mon, 4 Mar 2024 %02d:00:00 +0000
        Subject: %sBins
        %s
        MIME-Version: 1.0
        Content-Type: multipart/mixed; boundary=b

        --b
        Content-Type: text/plain

        %s
        --b
        Content-Type: text/plain
        Content-Disposition: attachment; filename=a.txt

        The sizes of the bins.
        --b--
        """
        .formatted(sender, hour, body.equals(QUESTION) ? "" : "Re: ", headers, body);
  }
}

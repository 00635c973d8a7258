package dev.nearkin.pipelines.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;

import dev.nearkin.pipelines.jobs.TestWorkspace;
import dev.nearkin.pipelines.jobs.threads.ThreadJob;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.ThreadRow;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** One message in every format, beside others that differ from it in one thing. */
public final class MessageCopiesTest {
  private static final String BODY = "The rye is good.\r\nWe take ten sacks.";
  private static final String TERMS = "Payment within a month.";
  private static final String ID = "<rye@example.com>";
  private static final long TICKS =
      (Instant.parse("2024-03-05T09:15:42Z").getEpochSecond() + 11_644_473_600L) * 10_000_000;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void copiesHaveOneSenderInstantSubjectBodyAndAttachments() throws IOException {
    Path in = Files.createDirectories(folder.getRoot().toPath().resolve("in"));
    String eml = eml(TERMS);
    Files.writeString(in.resolve("a.eml"), eml);
    Files.writeString(
        in.resolve("b.mbox"),
        "From ann Tue Mar  5 09:15:42 2024\n" + eml.replace("10:15:42 +0100", "09:15:42 GMT"));
    writeMsg(in.resolve("c.msg"));
    Files.write(in.resolve("d.pst"), pst());
    Files.writeString(in.resolve("terms.txt"), TERMS);
    // Its time has no seconds, and its Message-ID no brackets.
    Files.writeString(
        in.resolve("e.dat"),
        """
        Control Number|Parent Document ID|From|Date Sent|Time Sent|Subject|Message ID|File Path|Extracted Text
        E1||Ann <ANN@example.com>|2024-03-05|09:15|Rye|rye@example.com||The rye is good.®We take ten sacks.
        E2|E1||||||terms.txt|Payment within a month.
        """);
    Files.writeString(in.resolve("sender.eml"), eml.replace("ann@", "eve@"));
    Files.writeString(in.resolve("instant.eml"), eml.replace(":42", ":43"));
    Files.writeString(in.resolve("subject.eml"), eml.replace("Rye", "Oats"));
    Files.writeString(in.resolve("body.eml"), eml.replace("ten", "two"));
    Files.writeString(in.resolve("terms.eml"), eml("Payment at once."));
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    workspace.run();

    new ThreadJob(workspace.workspace(), workspace).build(false, "test");

    List<ThreadRow> emails = workspace.state().scan(Table.THREADS).toList(any -> true);
    assertThat(
        emails.stream()
            .collect(
                Collectors.groupingBy(
                    ThreadRow::message,
                    Collectors.mapping(ThreadRow::id, Collectors.toCollection(TreeSet::new))))
            .values()
            .stream()
            .map(ids -> String.join(" ", ids))
            .toList(),
        containsInAnyOrder(
            "E1 in/a.eml in/b.mbox/1.eml in/c.msg in/d.pst/Inbox/1.eml",
            "in/sender.eml",
            "in/instant.eml",
            "in/subject.eml",
            "in/body.eml",
            "in/terms.eml"));
    assertThat(emails.stream().filter(ThreadRow::spare).count(), is(4L));
    // printf '<rye@example.com>' | md5sum
    assertThat(
        emails.stream().map(ThreadRow::edrmHash).toList(),
        everyItem(is("3453d80c2c992c7880748b1f9d772006")));
  }

  private static String eml(String attached) {
    return """
    From: "Lee, Ann" <ann@example.com>
    Date: Tue, 5 Mar 2024 10:15:42 +0100
    Subject: Rye
    Message-ID: %s
    Content-Type: multipart/mixed; boundary=b

    --b

    %s
    --b
    Content-Disposition: attachment; filename=terms.txt
    Content-Transfer-Encoding: base64

    %s
    --b--
    """
        .formatted(ID, BODY, Base64.getEncoder().encodeToString(attached.getBytes(UTF_8)));
  }

  private static Map<Integer, Object> properties() {
    return Map.of(
        0x001A001F, "IPM.Note",
        0x0037001F, "Rye",
        0x0C1A001F, "Ann Lee",
        0x0C1F001F, "ann@example.com",
        0x1000001F, BODY,
        0x1035001F, ID);
  }

  private static void writeMsg(Path path) throws IOException {
    Map<String, Object> named = new HashMap<>();
    properties().forEach((tag, value) -> named.put("%08X".formatted(tag), value));
    try (POIFSFileSystem file = new POIFSFileSystem();
        OutputStream out = Files.newOutputStream(path)) {
      OutlookReadingTest.fill(file.getRoot(), 32, 0x00390040, TICKS, named);
      OutlookReadingTest.fill(
          file.createDirectory("__attach_version1.0_#00000000"),
          8,
          0x37050003,
          1,
          Map.of("3707001F", "renamed.txt", "37010102", TERMS.getBytes(UTF_8)));
      file.writeFilesystem(out);
    }
  }

  private static byte[] pst() {
    Map<Integer, Object> message = new HashMap<>(properties());
    message.put(
        0x00390040, ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(TICKS).array());
    Map<Integer, ?> terms =
        Map.of(0x37010102, TERMS.getBytes(UTF_8), 0x37050003, 1, 0x3707001F, "terms.txt");
    return new StoreBuilder(false).message(message, List.of(), List.of(terms)).bytes("Inbox");
  }
}

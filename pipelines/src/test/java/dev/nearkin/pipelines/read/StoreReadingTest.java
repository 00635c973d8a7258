package dev.nearkin.pipelines.read;

import static dev.nearkin.pipelines.read.Reading.write;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import dev.nearkin.pipelines.jobs.TestWorkspace;
import dev.nearkin.pipelines.jobs.dedup.Dedup;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.ledger.RemovalAudit;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.transforms.model.Kind;
import dev.nearkin.transforms.model.Level;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** PST files that Outlook wrote, against readpst, and with damage at places that [MS-PST] gives. */
public final class StoreReadingTest {
  private static final String FOUR = "testPST_variousBodyTypes.pst";
  private static final String FOLDER = "a.pst/Top of Outlook data file/Inbox/tmp/";
  private static final int NODE_INDEX = 224;
  private static final int BLOCK_INDEX = 240;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void theEmailsAreThoseThatReadpstFindsAndEachEmlIsACopyOfOne() throws Exception {
    Path data = Installed.assumeData("pst");
    Installed.assumeProgram("readpst");
    Path to = Files.createDirectories(path("converted"));
    for (String name : List.of("testPST.pst", FOUR, "dist-list.pst")) {
      Path store = write(path("in/a/" + name), Files.readAllBytes(data.resolve(name)));
      // Emails only, as .eml files. Parallel jobs lose some.
      List<String> command = List.of("readpst", "-qe", "-te", "-j0", "-o", "" + to, "" + store);
      assertThat(new ProcessBuilder(command).start().waitFor(), is(0));
    }
    // As loose files they would be the anchors, although two have less than their originals.
    List<Object> members = new ArrayList<>();
    try (Stream<Path> files = Files.walk(to)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Collections.addAll(members, to.relativize(file).toString(), Files.readAllBytes(file));
      }
    }
    write(path("in/b.zip"), NativeFiles.zip(members.toArray()));
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    workspace.run(Map.of("dedup.lossless", "true"));
    new Dedup(workspace.workspace(), workspace).apply(DedupRequest.at(Level.TEXT), null, "test");

    List<String> stored = emails(workspace, "in/a/");
    List<String> converted = emails(workspace, "in/b.zip/");
    List<RemovalRow> removals =
        workspace.state().scan(Table.REMOVALS).toList(row -> converted.contains(row.id()));
    assertThat(converted, hasSize(11));
    assertThat(
        removals.stream().map(RemovalRow::id).toList(), containsInAnyOrder(converted.toArray()));
    assertThat(
        removals.stream().map(RemovalRow::standIn).toList(), containsInAnyOrder(stored.toArray()));
    List<String> wrong = new ArrayList<>();
    RemovalAudit.all(workspace.state(), (removal, cause) -> wrong.add(removal.id() + ": " + cause));
    assertThat(wrong, is(empty()));
  }

  @Test
  public void theRtfThatReadpstAttachesIsTheBodyUnlessItSaysSomethingElse() throws IOException {
    String rtf = "{\\rtf1\\ansi\\pard Pay the invoice.}";
    assertThat(exported("LibPST-1", "Pay the invoice.", rtf).ids(), contains("a.eml"));
    assertThat(exported("LibPST-1", "", rtf).texts(), contains(endsWith("Pay the invoice.")));
    assertThat(exported("LibPST-1", "See the letter.", rtf).ids(), hasSize(2));
    assertThat(exported("LibPST-1", "Pay the invoice.", "damaged").ids(), hasSize(2));
    assertThat(exported("other", "Pay the invoice.", rtf).ids(), hasSize(2));
    assertThat(
        exported("LibPST-1", "Do not Pay the invoice.", rtf).get("a.eml").extras(),
        hasItem(startsWith("body_part:")));
  }

  private Reading exported(String boundary, String body, String rtf) throws IOException {
    String mail =
        """
        From: ann@example.com
        Content-Type: multipart/mixed; boundary=%1$s

        --%1$s
        Content-Type: text/plain

        %2$s
        --%1$s
        Content-Type: application/rtf
        Content-Disposition: attachment; filename="rtf-body.rtf"

        %3$s
        --%1$s--
        """;
    return Reading.of(write(path("a.eml"), mail.formatted(boundary, body, rtf)));
  }

  @Test
  public void anAttachedEmailHasItsOwnAttachmentsAndAContactIsADocument() throws IOException {
    Reading mail = read(bytes("testPST.pst"));
    String forward = "a.pst/Début du fichier de données Outlook/7.eml";
    assertThat(mail.get(forward).kind(), is(Kind.EMAIL));
    assertThat(mail.get(forward + "/attachment").parent(), is(forward));
    SourceRecord inner = mail.get(forward + "/attachment/attachment.docx");
    assertThat(inner.parent(), is(forward + "/attachment"));
    assertThat(Reading.text(inner), is("This is a docx attachment."));

    Reading others = read(bytes("dist-list.pst"));
    assertThat(others.ids(), hasItem("a.pst/Top of Personal Folders/Contacts/2.eml"));
    assertThat(
        others.records.stream().map(SourceRecord::kind).toList(), everyItem(is(Kind.DOCUMENT)));
  }

  @Test
  public void aDamagedMessageCostsOnlyItself() throws IOException {
    byte[] store = bytes(FOUR);
    List<String> texts = new ArrayList<>(read(store).texts());
    ByteBuffer file = ByteBuffer.wrap(store).order(ByteOrder.LITTLE_ENDIAN);
    long block = file.getLong(messages(file).get(1) + 8);
    int entry =
        entries(file, BLOCK_INDEX).stream()
            .filter(at -> file.getLong(at) == block)
            .findFirst()
            .orElseThrow();
    int start = file.getInt(entry + 8);
    Arrays.fill(store, start, start + 16, (byte) 0);

    Reading reading = read(store);
    texts.set(1, "");
    assertThat(reading.texts(), is(texts));
    assertThat(reading.get(FOLDER + "2.eml").unreadable(), containsString("scanpst"));
  }

  @Test
  public void aFolderThatCountsMoreThanWereFoundSaysSo() throws IOException {
    byte[] store = bytes(FOUR);
    ByteBuffer file = ByteBuffer.wrap(store).order(ByteOrder.LITTLE_ENDIAN);
    // The last message's node becomes one of a type that no folder lists.
    store[messages(file).get(3)] |= 0x1F;
    Reading reading = read(store);
    assertThat(
        reading.ids(),
        contains(FOLDER + "1.eml", FOLDER + "2.eml", FOLDER + "3.eml", FOLDER + "(the rest)"));
    assertThat(
        reading.get(FOLDER + "(the rest)").unreadable(), startsWith("only 3 of the folder's 4"));
  }

  @Test
  public void aStoreThatIsCutOffGivesWholeMessagesAndSaysThatOthersAreLost() throws IOException {
    byte[] store = bytes(FOUR);
    Reading whole = read(store);
    for (int size = 600; size < store.length; size += 16_411) {
      Reading reading = read(Arrays.copyOf(store, size));
      if (!reading.transcript.equals(whole.transcript)) {
        List<SourceRecord> lost =
            reading.records.stream().filter(each -> each.unreadable() != null).toList();
        assertThat(lost, not(empty()));
        List<String> texts = reading.texts().stream().filter(text -> !text.isEmpty()).toList();
        assertThat(whole.texts().containsAll(texts), is(true));
      }
    }
  }

  @Test
  public void aFileThatOnlyStartsLikeAStoreIsUnreadable() throws IOException {
    byte[] start = Arrays.copyOf(new byte[] {'!', 'B', 'D', 'N'}, 1_000);
    assertThat(read(start).get("a.pst").unreadable(), containsString("scanpst"));
  }

  /** Where the entries of the messages are, in the order of their ids. */
  private static List<Integer> messages(ByteBuffer file) {
    return entries(file, NODE_INDEX).stream().filter(at -> (file.get(at) & 0x1F) == 4).toList();
  }

  /** Where the leaf entries of a B-tree are, given where the offset of its page is. */
  private static List<Integer> entries(ByteBuffer file, int reference) {
    int page = file.getInt(reference);
    List<Integer> all = new ArrayList<>();
    for (int i = 0; i < file.get(page + 488); i++) {
      int at = page + i * file.get(page + 490);
      all.addAll(file.get(page + 491) == 0 ? List.of(at) : entries(file, at + 16));
    }
    return all;
  }

  private static List<String> emails(TestWorkspace workspace, String prefix) {
    return workspace
        .state()
        .scan(Table.DOCUMENTS)
        .toList(row -> row.kind().equals("email") && row.id().startsWith(prefix))
        .stream()
        .map(DocumentRow::id)
        .toList();
  }

  private static byte[] bytes(String name) throws IOException {
    return Files.readAllBytes(Installed.assumeData("pst").resolve(name));
  }

  private Reading read(byte[] store) throws IOException {
    return Reading.of(write(path("a.pst"), store));
  }

  private Path path(String name) {
    return folder.getRoot().toPath().resolve(name);
  }
}

package dev.nearkin.pipelines.samples;

import static dev.nearkin.pipelines.samples.MailReadingTest.assertAlike;
import static dev.nearkin.pipelines.samples.MailReadingTest.mail;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.nearkin.pipelines.read.Reading;
import dev.nearkin.pipelines.read.source.ReadOption;
import java.io.IOException;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameters;

/** Messages of a PST and of an OST whose values and tables take several blocks. */
@RunWith(Parameterized.class)
public final class LargeMessageTest {
  private static final Map<Integer, ?> MESSAGE =
      Map.of(0x001A001F, "IPM.Note", 0x0037001F, "\u0001\u0005Re: Rye", 0x1000001F, "Good rye.");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final StoreBuilder store;

  public LargeMessageTest(boolean ost) {
    store = new StoreBuilder(ost);
  }

  @Parameters(name = "ost={0}")
  public static List<Boolean> formats() {
    return List.of(false, true);
  }

  @Test
  public void everyRecipientIsRead() {
    List<String> addresses = IntStream.range(0, 120).mapToObj(i -> i + "@a.org").toList();
    List<Map<Integer, ?>> recipients =
        addresses.stream()
            .<Map<Integer, ?>>map(to -> Map.of(0x0C150003, 1, 0x3003001F, to))
            .toList();
    FileParts read =
        FileParts.of("a.pst", store.message(MESSAGE, recipients, List.of()).bytes("In/out"));
    assertThat(read.ids(), contains("a.pst/In_out/1.eml"));
    assertAlike(
        mail("To: " + String.join(", ", addresses) + "\nSubject: Re: Rye\n\nGood rye."), read);
  }

  @Test
  public void aFolderNameWithoutUnicodeIsInTheEncodingThatTheUserNames() throws IOException {
    byte[] bytes = store.message(MESSAGE, List.of(), List.of()).bytes("連絡先".getBytes("Shift_JIS"));
    Path file = Reading.write(folder.getRoot().toPath().resolve("a.pst"), bytes);
    assertThat(
        Reading.of(file, ReadOption.ENCODING, "Shift_JIS").ids(), contains("a.pst/連絡先/1.eml"));
  }

  @Test
  public void everyAttachmentIsRead() {
    List<String> texts = IntStream.range(0, 400).mapToObj(i -> "File " + i).toList();
    List<Map<Integer, ?>> files =
        texts.stream().<Map<Integer, ?>>map(text -> attachment(text.getBytes(UTF_8))).toList();
    List<String> read =
        FileParts.of("a.pst", store.message(MESSAGE, List.of(), files).bytes("In")).texts();
    assertThat(read.subList(1, read.size()), is(texts));
  }

  @Test
  public void anAttachmentIsWholeWhicheverOfItsBlocksAreCompressed()
      throws NoSuchAlgorithmException {
    byte[] bytes = new byte[300_000];
    Reading.seeded().nextBytes(bytes);
    Arrays.fill(bytes, 0, 66_000, (byte) 0);
    Arrays.fill(bytes, 190_000, 270_000, (byte) 0);
    FileParts read =
        FileParts.of(
            "a.pst", store.message(MESSAGE, List.of(), List.of(attachment(bytes))).bytes("In"));
    assertThat(read.parts().get(1).digest(), is(Reading.sha256(bytes)));
  }

  private static Map<Integer, ?> attachment(byte[] bytes) {
    return Map.of(0x37010102, bytes, 0x37050003, 1, 0x3707001F, "a.bin");
  }
}

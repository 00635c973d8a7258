package dev.nearkin.pipelines.read;

import static dev.nearkin.pipelines.read.Reading.write;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;

import dev.nearkin.pipelines.read.source.SourceRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The archives were written by 7-Zip, most of them from one small folder. */
public final class SevenZipTest {
  /** a.txt, an empty file, Thumbs.db, a link, and sub/é.txt, in one solid block. */
  private static final String PLAIN =
      """
      N3q8ryccAAR05iRRqwAAAAAAAAAiAAAAAAAAAE3FeQYBABt4ClRoZSBmaXJzdC5hLnR4dFRoZSBzZWNvbmQuAAAA
      gTMHrg/QDrA8nz9HQQuzhjUvF/0mGgoQCI5WYcfnKv1IVO5hebDDU8XqV9vRBAzk/QKN435BnwgYhGGu174aJ9Xc
      2BPZYIVV6A8PdrXcz6J1FLofzo9mXxa0oo/B3Vx5JxVLcwG2KF0eu9r2pwD9hk995syUy5tspP4KDVdSSbaVtG/4
      5EwgIAAXBiABCYCLAAcLAQABIwMBAQVdABAAAAyAsgoBv+57NwAA""";

  private static final String ENCRYPTED =
      """
      N3q8ryccAAS50CNglwAAAAAAAAAhAAAAAAAAAEAZeZBQ4Hl9lXYTWL+3QxNOJQg0UEmtnv+qmT3CZhX88wep6QAA
      gTMHrg/QDrA8nzkQnJ+m1TPasi6w9ZS//tBu6rBX0bQd7ONenNc52qBRCVyILVDO5ilvzYMdy67BuZj1ntawTaoI
      wz29RKZGHTjr6uIcgQwzxfd/GByCsoMzL3wSXUmtQLCa8JRU26vlYP+Sig5r8h2t9wAAFwYgAQl3AAcLAQABIwMB
      AQVdABAAAAyAigoBBnWUuQAA""";
  private static final String ENCRYPTED_NAMES =
      """
      N3q8ryccAAT6gKgQcAAAAAAAAAAuAAAAAAAAAJLz8V7YNIfGTGYo1AJAGKr61fu/MrQpexgqedaEKg8sgq3uX7mf
      w3ucbxnudqp/aBD9Is3eJZxijt54lexP9Q6ZXF8f7PLF/g7fDcrBLlJiWdBlDu1q1EnBvhZyBXuVydExhWeW55vK
      gugxqewkwb+u7Sa/FwYQAQlgAAcLAQABJAbxBwESUw+c6fMTVwMz5ryHLv+b4UtODFYKAU2H2i8AAA==""";
  private static final String PPMD =
      """
      N3q8ryccAAQOLuZvDwAAAAAAAABGAAAAAAAAAAAfbYYAVBY7tq9VCWLVtvITKgABBAYAAQkPAAcLAQABIwMEAQUG
      AAABAAwKAAgKAeMM86kAAAUBGQYAAAAAAAARDQBhAC4AdAB4AHQAAAAVBgEAIICkgQAA""";

  /** 300 MB of zeros, in an archive that gzip has made smaller still. */
  private static final String ZEROS =
      """
      H4sIAAAAAAACAzOv2rNeXYaBpSDozL1z7Axg4AahGCZevpToFJVhaOgYqRYc+S286SeDuuABhgNAqQUMBg2+blcX
      rBKdoNVaLCI6KdV0fmqF/gSmQhkGHqA8FwMzB8uV3CiuhZFMK8JHDRg1YNSAUQNGDRg1YNQAmhgQYiSymEFmwgEm
      oAFMYCPOsGoua1LaJtCxXrzI1SJggpSg+3FGFjYGRs72cwzs3IwMjMwsTEw8HxgYDggxcHAxHuH4ncvAwMooCW0F
      MAjyMlQxpDIUMeQzFAO5omyMDAoNDYIMDABuxbszNAgAAA==""";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void theArchiveAndItsFilesAreDocumentsWhateverItsName() throws IOException {
    Reading reading = read("box.bin", bytes(PLAIN));
    assertThat(
        reading.ids(), contains("box.bin", "box.bin/empty", "box.bin/a.txt", "box.bin/sub/é.txt"));
    assertThat(reading.texts(), contains("", "", "The first.", "The second."));
    assertThat(reading.get("box.bin/sub/é.txt").parent(), is("box.bin"));
    assertThat(
        reading.records.stream().map(SourceRecord::unreadable).toList(), everyItem(nullValue()));
  }

  @Test
  public void whatCannotBeUnpackedIsUnreadableWithTheReason() throws IOException {
    assertThat(reasons(bytes(ENCRYPTED)), hasItem(containsString("encrypted")));
    assertThat(reasons(bytes(ENCRYPTED)), everyItem(containsString("encrypted")));
    assertThat(reasons(bytes(ENCRYPTED_NAMES)), contains(containsString("encrypted")));
    assertThat(reasons(bytes(PPMD)), contains(containsString("not supported")));
    assertThat(reasons(bytes(ZEROS)), contains(containsString("expands")));
    assertThat(reasons(Arrays.copyOf(bytes(PLAIN), 100)), contains(containsString("damaged")));
  }

  @Test
  public void aChangedByteNeverGivesAnotherText() throws IOException {
    byte[] whole = bytes(PLAIN);
    for (int at = 8; at < whole.length; at += 3) {
      byte[] changed = whole.clone();
      changed[at] ^= 1;
      List<String> texts = read("box.7z", changed).texts();
      assertThat(List.of("", "The first.", "The second.").containsAll(texts), is(true));
    }
  }

  private List<String> reasons(byte[] archive) throws IOException {
    return read("box.7z", archive).records.stream()
        .map(SourceRecord::unreadable)
        .filter(Objects::nonNull)
        .toList();
  }

  private Reading read(String name, byte[] archive) throws IOException {
    Path file = folder.getRoot().toPath().resolve(name);
    return Reading.of(write(file, archive));
  }

  private static byte[] bytes(String base64) {
    return Base64.getMimeDecoder().decode(base64);
  }
}

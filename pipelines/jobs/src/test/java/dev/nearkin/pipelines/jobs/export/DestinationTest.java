package dev.nearkin.pipelines.jobs.export;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.arrayContainingInAnyOrder;
import static org.hamcrest.Matchers.is;

import dev.nearkin.pipelines.jobs.tables.CountsBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The files of an export, one at a time. */
public class DestinationTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void writingANameAgainDoesNotReachTheSourceThatItLinksTo() throws IOException {
    Path source = Files.writeString(folder.newFile().toPath(), "source");
    Files.setLastModifiedTime(source, FileTime.fromMillis(1000));
    Path out = folder.newFolder().toPath();
    ExportFolder claimed = new ExportFolder(out.toString(), "attempt");
    claimed.claim(names -> names);
    Destination destination = new Destination(claimed, true);
    CountsBuilder counts = new CountsBuilder();

    destination.copy("name", source.toString(), bytes -> Files.copy(source, bytes), counts);
    destination.copy("name", source.toString(), bytes -> Files.copy(source, bytes), counts);
    assertThat(Files.isSameFile(Path.of(claimed.staged(), "name"), source), is(true));
    destination.write("name", folder.newFile().toString(), bytes -> bytes.write('x'), counts);
    claimed.finish();

    assertThat(out.toFile().list(), arrayContainingInAnyOrder("name", Exported.MARKER));
    assertThat(Files.readString(out.resolve("name")), is("x"));
    assertThat(Files.readString(source), is("source"));
    assertThat(Files.getLastModifiedTime(source), is(FileTime.fromMillis(1000)));
  }
}

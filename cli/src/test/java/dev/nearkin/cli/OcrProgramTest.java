package dev.nearkin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Whole processes, whose PATH has no Tesseract, or one that only notes that it was started. */
public final class OcrProgramTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Shell shell;
  private Path programs;
  private String scan;

  @Before
  public void begin() throws IOException {
    shell = new Shell(folder.getRoot().toPath());
    programs = folder.newFolder("bin").toPath();
    Path picture = shell.folder().resolve("scan.png");
    ImageIO.write(new BufferedImage(99, 99, BufferedImage.TYPE_BYTE_GRAY), "png", picture.toFile());
    scan = picture.toString();
  }

  @Test
  public void withoutTheProgramOcrIsRefusedBeforeAnyWork() throws Exception {
    Shell.Output refusal = call("run", scan, "--ocr");
    assertThat(refusal.status(), is(2));
    assertThat(refusal.out(), containsString("needs the program tesseract"));
    assertThat(Files.exists(shell.workspace()), is(false));
  }

  @Test
  public void withoutOcrTheProgramIsNeverStarted() throws Exception {
    Path trace = shell.folder().resolve("started");
    Path program =
        Files.writeString(programs.resolve("tesseract"), "#!/bin/sh\n: > '" + trace + "'\n");
    assertThat(program.toFile().setExecutable(true), is(true));
    shell.run(scan);
    assertThat(call("match", scan).status(), is(0));
    assertThat(Files.exists(trace), is(false));
    // This one lists no language.
    assertThat(call("match", scan, "--ocr").status(), is(2));
    assertThat(Files.exists(trace), is(true));
  }

  @Test
  public void aLanguageWithoutOcrIsPointedOut() throws Exception {
    assertThat(call("run", scan, "--ocr-language", "deu").out(), containsString("Add --ocr."));
  }

  @Test
  public void aPictureIsReadOnceForItsCopiesAndForLaterCommands() throws Exception {
    Path trace = shell.folder().resolve("pages");
    String script =
        """
        #!/bin/sh
        case "$1" in
          --list-langs) echo eng ;;
          ?*) echo page >> '%s'; echo Some words. > "$2.txt" ;;
        esac
        """;
    Path program = Files.writeString(programs.resolve("tesseract"), script.formatted(trace));
    assertThat(program.toFile().setExecutable(true), is(true));
    Path archive = shell.folder().resolve("z.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (String name : List.of("a.png", "b.png")) {
        zip.putNextEntry(new ZipEntry(name));
        Files.copy(Path.of(scan), zip);
      }
    }
    assertThat(call("run", archive.toString(), "--ocr").status(), is(0));
    assertThat(call("run", archive.toString()).status(), is(0));
    assertThat(Shell.column(shell.rows("results"), "tokens"), contains("0", "2", "2"));
    assertThat(Files.readAllLines(trace), hasSize(1));
  }

  private Shell.Output call(String... args) throws IOException, InterruptedException {
    ProcessBuilder builder = shell.process(args).redirectErrorStream(true);
    builder.environment().put("PATH", programs.toString());
    Process process = builder.start();
    String both = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Shell.Output(process.waitFor(), both, "");
  }
}

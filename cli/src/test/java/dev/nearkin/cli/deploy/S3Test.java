package dev.nearkin.cli.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertThrows;

import dev.nearkin.cli.Shell;
import dev.nearkin.cli.runner.Runners;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.transforms.testing.Slow;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/** Against a real store. */
@Category(Slow.class)
public final class S3Test {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private String endpoint;
  private String bucket;
  private Storage storage;

  @Before
  public void openABucket() {
    endpoint = "--endpoint=" + Services.s3Endpoint();
    bucket = Services.newBucket();
    Runners.openStorage(bucket, List.of(endpoint));
    storage = Storage.of(bucket);
  }

  @Test
  public void keysAreLiteral() throws IOException {
    List<String> names =
        List.of("a b.txt", "a+b.txt", "a*.txt", "a?.txt", "{a,b}", "100%20.txt", "#&<é漢>.txt");
    List<String> paths = names.stream().map(name -> bucket + "/Q1 [final]/" + name).toList();
    for (String path : paths) {
      write(path, path.getBytes(UTF_8));
    }
    write(bucket + "/Q1 [final] and more/a", new byte[1]);
    assertThat(list(bucket + "/Q1 [final]"), containsInAnyOrder(paths.toArray()));
    for (Storage.Entry entry : storage.list(bucket + "/Q1 [final]/")) {
      assertThat(storage.stat(entry.path()), is(Optional.of(entry)));
      assertThat(new String(storage.read(entry.path()), UTF_8), is(entry.path()));
    }
    storage.delete(List.of(bucket + "/Q1 [final]/a*.txt", bucket + "/missing"));
    assertThat(list(bucket).size(), is(names.size()));
  }

  @Test
  public void anEmptyFileIsNeitherAFolderNorMissing() throws IOException {
    write(bucket + "/folder/empty", new byte[0]);
    assertThat(storage.stat(bucket + "/folder/empty").orElseThrow().size(), is(0L));
    assertThat(storage.read(bucket + "/folder/empty").length, is(0));
    for (String path : List.of("", "/", "/folder", "/missing")) {
      assertThat(path, storage.stat(bucket + path), is(Optional.empty()));
    }
    assertThat(list(bucket + "/missing"), empty());
    assertThrows(FileNotFoundException.class, () -> storage.open(bucket + "/missing"));
  }

  @Test
  public void listingAndDeletingGoBeyondOnePage() throws IOException {
    List<String> paths = IntStream.range(0, 1010).mapToObj(i -> bucket + "/many/" + i).toList();
    for (String path : paths) {
      write(path, new byte[0]);
    }
    assertThat(list(bucket).stream().sorted().toList(), is(paths.stream().sorted().toList()));
    storage.delete(paths);
    assertThat(list(bucket), empty());
  }

  @Test
  public void aFileOfSeveralPartsReadsRightFromAnywhere() throws IOException {
    long seed = Long.getLong("seed", 7_005);
    Random random = new Random(seed);
    byte[] bytes = new byte[17 << 20];
    random.nextBytes(bytes);
    write(bucket + "/large", bytes);
    assertArrayEquals(bytes, storage.read(bucket + "/large"));
    try (SeekableByteChannel channel = storage.open(bucket + "/large")) {
      for (int i = 0; i < 20; i++) {
        int from = random.nextInt(bytes.length);
        int length = random.nextInt(1 << 20);
        assertArrayEquals(
            "seed " + seed,
            Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + length)),
            Channels.newInputStream(channel.position(from)).readNBytes(length));
      }
      assertThat(channel.position(bytes.length).read(ByteBuffer.allocate(1)), is(-1));
    }
  }

  @Test
  public void aPublishedFileIsNeverReplaced() throws IOException {
    assertThat(storage.publish(bucket + "/manifest", new byte[] {1}), is(true));
    assertThat(storage.publish(bucket + "/manifest", new byte[] {2}), is(false));
    assertArrayEquals(new byte[] {1}, storage.read(bucket + "/manifest"));
    assertThat(list(bucket), contains(bucket + "/manifest"));
  }

  @Test
  public void aMissingBucketIsNamed() {
    Shell.Output output = Shell.main("status", "-w", bucket + "-missing/ws", endpoint);
    assertThat(output.err(), containsString("-missing/ws: there is no such bucket"));
  }

  @Test
  public void inputsAndAWorkspaceOnS3GiveTheLocalRows() throws IOException {
    Shell local = new Shell(folder.getRoot().toPath());
    Deliveries deliveries = Deliveries.writtenBy(local);
    String inputs = bucket + "/Q1 [final]";
    for (String file : List.of(deliveries.first(), deliveries.second())) {
      local.run(file);
      write(inputs + "/" + Path.of(file).getFileName(), Files.readAllBytes(Path.of(file)));
      remote("run", inputs, "--runner=direct");
    }
    remote("compact", "--runner=direct");
    remote("verify");
    assertThat(
        remote("results", "--format=csv").replace("Q1 [final]/", ""),
        is(local.ok("results", "--format=csv")));

    String[] apply = {"dedup", "apply", "--confirm", "--runner=direct", "--format=csv"};
    assertThat(remote(apply), is(local.ok(apply)));
    remote("verify");
    Path expected = local.folder().resolve("kept");
    local.ok("export", "--to", expected.toString(), "--runner=direct");
    assertExported(expected, "applied");
    remote("dedup", "rollback", "r1");
    assertExported(expected, "planned", "--dedup=near");
  }

  private void assertExported(Path expected, String name, String... options) throws IOException {
    String to = bucket + "/" + name;
    List<String> command = new ArrayList<>(List.of("export", "--to", to, "--runner=direct"));
    command.addAll(List.of(options));
    assertThat(remote(command.toArray(String[]::new)), not(containsString("left out 0 removed")));
    String files = to + "/Q1 [final]/";
    assertThat(
        list(to),
        containsInAnyOrder(files + "first.jsonl", files + "second.jsonl", to + "/_SUCCESS"));
    for (String file : List.of("first.jsonl", "second.jsonl")) {
      assertArrayEquals(Files.readAllBytes(expected.resolve(file)), storage.read(files + file));
    }
  }

  private String remote(String... command) {
    List<String> line = new ArrayList<>(List.of(command));
    line.addAll(List.of("-w", bucket + "/ws [1]", endpoint));
    Shell.Output output = Shell.main(line.toArray(String[]::new));
    assertThat(output.err(), output.status(), is(0));
    return output.out();
  }

  private List<String> list(String path) throws IOException {
    return storage.list(path).stream().map(Storage.Entry::path).toList();
  }

  private void write(String path, byte[] bytes) throws IOException {
    try (OutputStream out = storage.create(path)) {
      out.write(bytes);
    }
  }
}

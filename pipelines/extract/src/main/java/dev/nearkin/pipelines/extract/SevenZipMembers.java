package dev.nearkin.pipelines.extract;

import dev.nearkin.pipelines.extract.text.TikaText;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Litter;
import dev.nearkin.pipelines.read.decode.ZipEntries;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.compress.PasswordRequiredException;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.jspecify.annotations.Nullable;

/** The files of a 7z archive. They are usually compressed as one stream, so are read in order. */
final class SevenZipMembers implements ContainerMembers {
  private static final int UNIX_MODE_SHIFT = 16;

  private final SevenZFile archive;
  private final UnpackLimit allowance;

  private interface Step<T> {
    T run() throws IOException;
  }

  SevenZipMembers(Content content, UnpackLimit allowance) throws IOException {
    this.archive = explained(() -> ZipEntries.openSevenZip(content));
    this.allowance = allowance;
    double stated = 0;
    for (SevenZArchiveEntry entry : archive.getEntries()) {
      stated += entry.getSize();
    }
    // Passing over a member that is too large would unpack it all the same.
    if (!allowance.hasRoomFor(stated)) {
      archive.close();
      throw new Damage(ZipEntries.TOO_MUCH);
    }
  }

  @Override
  public @Nullable Member next() throws IOException {
    return explained(this::nextFile).orElse(null);
  }

  private Optional<Member> nextFile() throws IOException {
    for (SevenZArchiveEntry entry; (entry = archive.getNextEntry()) != null; ) {
      String name = Objects.requireNonNullElse(entry.getName(), "").replace('\\', '/');
      int type = (entry.getWindowsAttributes() >>> UNIX_MODE_SHIFT) & UnixStat.FILE_TYPE_FLAG;
      if (!entry.isDirectory()
          && !entry.isAntiItem()
          && type != UnixStat.LINK_FLAG
          && !Litter.is(name)) {
        long size = entry.getSize();
        return Optional.of(
            new Member(name, () -> explained(() -> allowance.copy(currentFile(), size))));
      }
    }
    return Optional.empty();
  }

  /** The library's own streams search the list of entries, once for each. */
  private InputStream currentFile() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        return archive.read();
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        return archive.read(into, offset, length);
      }
    };
  }

  private static <T> T explained(Step<T> step) throws IOException {
    try {
      return step.run();
    } catch (PasswordRequiredException e) {
      throw new Damage(TikaText.ENCRYPTED);
    } catch (MemoryLimitException e) {
      throw Damage.noRoomForText();
    } catch (Damage known) {
      throw known;
    } catch (IOException e) {
      throw new Damage(
          "the file is damaged, or its compression is not supported (such as PPMd, BCJ2 or"
              + " Zstandard); unpack the archive first");
    }
  }

  @Override
  public void close() throws IOException {
    archive.close();
  }
}

package dev.nearkin.pipelines.extract;

import dev.nearkin.pipelines.extract.office.OdfFiles;
import dev.nearkin.pipelines.extract.office.OoxmlFiles;
import dev.nearkin.pipelines.extract.text.ParsedFile;
import dev.nearkin.pipelines.extract.text.TikaText;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Litter;
import dev.nearkin.pipelines.read.decode.ZipEntries;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The files of an archive or the messages of a mailbox, in the order in which they are stored. */
interface ContainerMembers extends Closeable {

  /**
   * One of them. Its bytes can be opened until the next is asked for.
   *
   * @param numbered whether its name is only its position in its folder
   */
  record Member(String name, Content.Source bytes, boolean numbered) {
    Member(String name, Content.Source bytes) {
      this(name, bytes, false);
    }

    /** A message of a mailbox. The folder is empty, or ends with a slash. */
    static Member message(String folder, int number, Content.Source bytes) {
      return new Member(folder + number + ".eml", bytes, true);
    }
  }

  @Nullable Member next() throws IOException;

  /** A mailbox is a folder of messages, where an archive is also a file that people copy. */
  default boolean isMailbox() {
    return false;
  }

  /** The parser of the document that a ZIP file is, unless it is an archive. */
  static Optional<Callable<ParsedFile>> packageParser(Content content) throws IOException {
    try (ZipFile zip = ZipEntries.open(content)) {
      if (zip.getEntry("[Content_Types].xml") != null) {
        return Optional.of(() -> OoxmlFiles.parse(content));
      } else if (zip.getEntry("META-INF/container.xml") != null) {
        return Optional.of(() -> TikaText.parse(TikaText.Syntax.EPUB, content));
      } else if (zip.getEntry("encrypted-package") != null) {
        throw new Damage(TikaText.ENCRYPTED);
      }
      // A template of styles alone has no content.
      boolean open =
          zip.getEntry("META-INF/manifest.xml") != null
              && (zip.getEntry("content.xml") != null || zip.getEntry("styles.xml") != null);
      return open ? Optional.of(() -> OdfFiles.parse(content)) : Optional.empty();
    }
  }

  /** A ZIP archive. */
  final class Zip implements ContainerMembers {
    private final ZipFile zip;
    private final Iterator<ZipArchiveEntry> entries;
    private final UnpackLimit allowance;

    Zip(Content content, UnpackLimit allowance) throws IOException {
      this.zip = ZipEntries.open(content);
      this.entries = ZipEntries.list(zip).iterator();
      this.allowance = allowance;
    }

    @Override
    public @Nullable Member next() {
      while (entries.hasNext()) {
        ZipArchiveEntry entry = entries.next();
        String name = ZipEntries.name(entry).replace('\\', '/');
        if (!name.endsWith("/") && !entry.isUnixSymlink() && !Litter.is(name)) {
          return new Member(name, () -> unpack(entry));
        }
      }
      return null;
    }

    private Content unpack(ZipArchiveEntry entry) throws IOException {
      if (entry.getGeneralPurposeBit().usesEncryption()) {
        throw new Damage(TikaText.ENCRYPTED);
      } else if (!zip.canReadEntryData(entry)) {
        throw new Damage("its compression method is not supported; unpack the archive first");
      }
      CRC32 checksum = new CRC32();
      try (InputStream in = new CheckedInputStream(zip.getInputStream(entry), checksum)) {
        Content content = allowance.copy(in, entry.getSize());
        if (checksum.getValue() != entry.getCrc()) {
          content.close();
          throw new Damage("the file is damaged (it does not match its checksum)");
        }
        return content;
      }
    }

    @Override
    public void close() throws IOException {
      zip.close();
    }
  }

  /** A tar archive. */
  final class Tar implements ContainerMembers {
    private final TarArchiveInputStream tar;
    private final UnpackLimit allowance;

    Tar(Content content, UnpackLimit allowance) throws IOException {
      this.tar = new TarArchiveInputStream(content.stream(), "UTF-8");
      this.allowance = allowance;
    }

    @Override
    public @Nullable Member next() throws IOException {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (entry.isFile()
            && !entry.isLink()
            && !entry.isSymbolicLink()
            && !Litter.is(entry.getName())) {
          long size = entry.getRealSize();
          return new Member(entry.getName(), () -> allowance.copy(tar, size));
        }
      }
      return null;
    }

    @Override
    public void close() throws IOException {
      tar.close();
    }
  }
}

package dev.nearkin.pipelines.read.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Opens ZIP files, which Office documents are too, and 7z, and limits how far they may expand. */
public final class ZipEntries {
  /** The fault of what expands too far. */
  public static final String TOO_MUCH =
      "it expands to more than 256 MB and more than 200 times its size; unpack it yourself if that is meant";

  private static final long ALWAYS_ALLOWED = 256 << 20;
  private static final int HIGHEST_RATIO = 200;

  /** Deflate cannot do better, so a small file needs no closer look. */
  private static final int HIGHEST_DEFLATE_RATIO = 1032;

  private ZipEntries() {}

  /** How many bytes may come out of a file of this size, at all depths together. */
  public static long allowance(long size) {
    return Math.max(ALWAYS_ALLOWED, HIGHEST_RATIO * size);
  }

  public static ZipFile open(Content content) throws IOException {
    // Names that are not marked as UTF-8 are in some code page; see name().
    ZipFile.Builder builder = ZipFile.builder().setCharset("IBM437");
    Optional<byte[]> bytes = content.inMemory();
    return (bytes.isPresent() ? builder.setByteArray(bytes.get()) : builder.setPath(content.file()))
        .get();
  }

  /** An archive states how much memory it needs, and may have a quarter of the heap. */
  public static SevenZFile openSevenZip(Content content) throws IOException {
    long kibibytes = Math.min(Runtime.getRuntime().maxMemory() / 4 / 1024, Integer.MAX_VALUE);
    return SevenZFile.builder().setPath(content.file()).setMaxMemoryLimitKiB((int) kibibytes).get();
  }

  public static List<ZipArchiveEntry> list(ZipFile zip) {
    return Collections.list(zip.getEntries());
  }

  /** An entry's name. macOS and Linux write UTF-8 without saying so. */
  public static String name(ZipArchiveEntry entry) {
    byte[] raw = entry.getRawName();
    boolean stated = entry.getNameSource() != ZipArchiveEntry.NameSource.NAME;
    return stated || !Utf8Bytes.isValid(raw, 0, raw.length)
        ? entry.getName()
        : new String(raw, UTF_8);
  }

  /** Refuses a document that would expand too far, before a parser holds it in memory. */
  public static void requireModestExpansion(Content content) throws IOException {
    long left = allowance(content.size());
    try (ZipFile zip = open(content)) {
      List<ZipArchiveEntry> entries = list(zip);
      if (entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum() > left) {
        throw new Damage(TOO_MUCH);
      }
      // The sizes that a file states may be false.
      for (ZipArchiveEntry entry : entries) {
        if (entry.getCompressedSize() * HIGHEST_DEFLATE_RATIO > left
            && zip.canReadEntryData(entry)) {
          requireStatedSize(zip, entry);
        }
      }
    }
  }

  private static void requireStatedSize(ZipFile zip, ZipArchiveEntry entry) throws IOException {
    try (InputStream in = zip.getInputStream(entry)) {
      in.skipNBytes(entry.getSize());
      if (in.read() >= 0) {
        throw new Damage("the file is damaged (a part is larger than it says)");
      }
    }
  }
}

package dev.nearkin.pipelines.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.extract.text.ParsedFile;
import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.transforms.internal.text.Words;
import dev.nearkin.transforms.standin.ExtraKind;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;

/** Decides when a file's reader has accounted for it, and otherwise makes its bytes an extra. */
final class FileExtras {
  private static final Set<String> PROSE = Set.of("txt", "text");
  private static final Set<String> PROSE_WITH_MARKUP = Set.of("md", "markdown", "rst");

  /** With fewer, the text is a stamp or a caption, and the file is whatever else it holds. */
  private static final int FEWEST_TOKENS = 20;

  private static final int BYTES_SEARCHED_FOR_TOKENS = 1 << 14;

  private FileExtras() {}

  /** In source code, a table or an unknown format, white space and order mean something too. */
  static void ofPlainText(String name, byte[] bytes, byte[] text, ParsedFile file) {
    String extension = Compression.extension(name);
    if (PROSE.contains(extension)) {
      AlignedLines.addSkippedColumns(new String(text, UTF_8), file.extras);
    } else if (PROSE_WITH_MARKUP.contains(extension)) {
      AlignedLines.addCode(new String(text, UTF_8), file.extras);
    } else {
      file.extras.add(ExtraKind.BYTES, file.extras.digest(withLineFeeds(bytes)));
    }
  }

  /** For any file but plain text, once it has been parsed or has failed. */
  static void complete(FileType type, Content content, byte[] text, ParsedFile file)
      throws IOException {
    boolean mayBeShort = file.email || type == FileType.HTML;
    if (!file.accountedFor || file.partlyRead || !(mayBeShort || hasEnoughTokens(text))) {
      file.extras.add(ExtraKind.BYTES, Arrays.toString(content.digest()));
      file.addUnread(Arrays.toString(content.digest()));
    }
  }

  private static boolean hasEnoughTokens(byte[] text) {
    byte[] start = Arrays.copyOf(text, Math.min(text.length, BYTES_SEARCHED_FOR_TOKENS));
    return Words.tokens(start).limit(FEWEST_TOKENS).count() == FEWEST_TOKENS;
  }

  private static byte[] withLineFeeds(byte[] bytes) {
    byte[] plain = new byte[bytes.length];
    int size = 0;
    for (int at = 0; at < bytes.length; at++) {
      if (bytes[at] != '\n' || at == 0 || bytes[at - 1] != '\r') {
        plain[size++] = bytes[at] == '\r' ? (byte) '\n' : bytes[at];
      }
    }
    return Arrays.copyOf(plain, size);
  }
}

package dev.nearkin.pipelines.read.natives;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.rows.TableDialect;
import dev.nearkin.pipelines.read.rows.TableOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Everything that needs Tika, POI or a mail library. An {@code encoding} is the one that the user
 * named, or null. Thread-safe.
 */
public interface NativeFormats {
  /** The implementation in {@code nearkin-extract}. */
  static NativeFormats get() {
    return Installed.FORMATS.orElseThrow(
        () ->
            new UsageException(
                "Reading documents and workbooks needs nearkin-extract on the classpath. Add that dependency."));
  }

  /** Hands over a file and every document within it, which is one part at least. */
  void extract(
      String name,
      Content.Source bytes,
      long modified,
      Limits limits,
      @Nullable Charset encoding,
      Consumer<Part> parts,
      Consumer<String> warnings);

  /** A file by itself. Its attachments are among its extras, and its members are not read. */
  Part extractAlone(String name, Content.Source bytes, Limits limits, @Nullable Charset encoding);

  /** Throws a {@link UsageException} unless this machine has Tesseract, with these languages. */
  void requireOcr(String languages);

  /** Whether a file that starts with {@code head} is plain text. */
  boolean isText(String name, byte[] head, @Nullable Charset encoding);

  /** A word for users for the type of a file that starts with {@code head}. */
  String typeOf(String name, byte[] head, @Nullable Charset encoding);

  /** The sheet of an xlsx workbook that holds the records. */
  TableDialect findSheet(String path, TableOptions options) throws IOException;

  /** Writes some rows, counted from 0, of what {@link #findSheet} gave to a new workbook. */
  void copySheet(String path, TableDialect sheet, LongPredicate rows, OutputStream to)
      throws IOException;

  /** Looks for the implementation when it is first needed. */
  final class Installed {
    private static final Optional<NativeFormats> FORMATS =
        ServiceLoader.load(NativeFormats.class, NativeFormats.class.getClassLoader()).findFirst();

    private Installed() {}
  }
}

package dev.nearkin.pipelines.extract;

import dev.nearkin.pipelines.extract.sheets.SheetCopy;
import dev.nearkin.pipelines.extract.sheets.SheetDialect;
import dev.nearkin.pipelines.extract.text.Ocr;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.pipelines.read.natives.Limits;
import dev.nearkin.pipelines.read.natives.NativeFormats;
import dev.nearkin.pipelines.read.natives.Part;
import dev.nearkin.pipelines.read.rows.TableDialect;
import dev.nearkin.pipelines.read.rows.TableOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The entrance to this module, which {@link java.util.ServiceLoader} finds. */
public final class TikaFormats implements NativeFormats {
  @Override
  public void extract(
      String name,
      Content.Source bytes,
      long modified,
      Limits limits,
      @Nullable Charset encoding,
      Consumer<Part> parts,
      Consumer<String> warnings) {
    new Extractor(limits, encoding, parts, warnings).extract(name, bytes, modified);
  }

  @Override
  public Part extractAlone(
      String name, Content.Source bytes, Limits limits, @Nullable Charset encoding) {
    return Extractor.first(limits, encoding, name, bytes);
  }

  @Override
  public void requireOcr(String languages) {
    Ocr.require(languages);
  }

  @Override
  public boolean isText(String name, byte[] head, @Nullable Charset encoding) {
    return FileType.of(name, head, encoding) == FileType.TEXT;
  }

  @Override
  public String typeOf(String name, byte[] head, @Nullable Charset encoding) {
    FileType type = FileType.of(name, head, encoding);
    return type == FileType.TEXT
        ? "text (" + Encodings.detect(head, encoding).charset() + ")"
        : type.label(name);
  }

  @Override
  public TableDialect findSheet(String path, TableOptions options) throws IOException {
    return SheetDialect.of(path, options);
  }

  @Override
  public void copySheet(String path, TableDialect sheet, LongPredicate rows, OutputStream to)
      throws IOException {
    SheetCopy.rows(path, ((SheetDialect) sheet).sheet(), rows, to);
  }
}

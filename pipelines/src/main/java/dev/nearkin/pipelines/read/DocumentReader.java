package dev.nearkin.pipelines.read;

import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.pipelines.read.decode.Lines;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;

/** Reads a file that is one document. */
final class DocumentReader {
  private final ReadSettings settings;

  DocumentReader(ReadSettings settings) {
    this.settings = settings;
  }

  void read(SourceFile file, RecordSink sink) {
    byte[] text = new byte[0];
    byte[] digest = null;
    String unreadable = null;
    try {
      byte[] stored = whole(StoredBytes.open(file.path()));
      digest = new Sha256().of(stored);
      byte[] content = whole(Compression.expand(new ByteArrayInputStream(stored)));
      if (!Encodings.looksLikeText(content, settings.encoding())) {
        throw new Damage("it is not a text file");
      }
      text = Encodings.detect(content, settings.encoding()).toUtf8(content);
    } catch (IOException | OutOfMemoryError e) {
      unreadable = Damage.describe(e);
    }
    long modified = TimeUnit.NANOSECONDS.toMillis(file.modifiedNanos());
    sink.accept(
        new SourceRecord(
            file.ordinal(0),
            DocumentId.of(file.name()),
            file.name(),
            text,
            digest,
            unreadable,
            Kind.DOCUMENT,
            null,
            null,
            null,
            null,
            modified,
            false,
            false,
            null));
  }

  private static byte[] whole(InputStream in) throws IOException {
    try (in) {
      byte[] bytes = in.readNBytes(Lines.LONGEST);
      if (in.read() >= 0) {
        throw new Damage("it is larger than 256 MB");
      }
      return bytes;
    }
  }
}

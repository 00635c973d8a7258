package dev.nearkin.pipelines.jobs.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nearkin.pipelines.read.decode.Sha256;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.transforms.internal.mail.HeaderBlock;
import dev.nearkin.transforms.internal.mail.MailHeader;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.standin.ExtraKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What threading reads of the stored documents. */
final class MailDocuments {
  private static final String SUPPLIED_HASH = ExtraKind.ROW_NATIVE.key() + ":";

  private MailDocuments() {}

  /** Null unless it may be an email, or is part of a document. An attachment's text is not read. */
  static @Nullable Document of(DocumentRow row, Supplier<byte[]> storedText) {
    boolean mayBeEmail =
        row.headers() != null
            || row.kind().equals("email")
            || (row.isRecord() && row.kind().equals("document"));
    if (!mayBeEmail && row.parent() == null) {
      return null;
    }
    byte[] text = mayBeEmail ? storedText.get() : new byte[0];
    Document document = row.toDocument(text);
    List<String> extras = requireNonNullElse(row.extras(), List.of());
    List<String> hashes = extras.stream().filter(each -> each.startsWith(SUPPLIED_HASH)).toList();
    if (!hashes.isEmpty()) {
      // Two rows with one text and different native files are different attachments.
      byte[] both = (Arrays.toString(row.sourceDigest()) + hashes).getBytes(UTF_8);
      document = document.withSourceDigest(requireNonNull(new Sha256().of(both)));
    }
    if (row.headers() != null) {
      return document.withMailHeaders(row.headers());
    }
    boolean hasUnknownNative =
        row.extras() == null
            && row.isRecord()
            && mayBeEmail
            && !Arrays.equals(row.sourceDigest(), new Sha256().of(text));
    if (hasUnknownNative
        && (row.kind().equals("email") || HeaderBlock.opening(text).isOfAnEmail())) {
      // Format 1 did not look for attachments within a row's native file.
      List<String> headers = new ArrayList<>();
      MailHeader.UNREAD.addTo(headers, Arrays.toString(row.sourceDigest()));
      return document.withMailHeaders(headers);
    }
    return document;
  }
}

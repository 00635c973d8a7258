package dev.nearkin.transforms.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import org.jspecify.annotations.Nullable;

/** Sums up the attachments of emails, so that two emails can be told to have the same ones. */
public final class Attachments {
  private final Long2LongOpenHashMap ofVersion = new Long2LongOpenHashMap();
  private final Long2LongOpenHashMap ofAnyVersion = new Long2LongOpenHashMap();

  /** The email that a document is attached to, which has its version; null if there is none. */
  public static @Nullable DocumentId emailOf(Document document) {
    String parent = document.parent();
    return document.kind() != Kind.ATTACHMENT || parent == null
        ? null
        : new DocumentId(document.id().domain(), parent, document.id().version());
  }

  /** Counts a document if it is an attachment. One of unknown content is like no other. */
  public void add(Document document, Extras extras) {
    DocumentId email = emailOf(document);
    if (email == null) {
      return;
    }
    byte[] digest =
        extras
            .find(ExtraKind.ATTACHED_EMAIL)
            .map(each -> each.getBytes(UTF_8))
            .orElse(document.sourceDigest());
    long content =
        digest == null && (document.unreadable() || document.utf8().length == 0)
            ? document.id().key()
            : Hashing.komihash5_0().hashBytesToLong(digest == null ? document.utf8() : digest);
    ofVersion.addTo(email.key(), content);
    ofAnyVersion.addTo(familyKey(email), content);
  }

  /**
   * 0 for a document without attachments. Those of its other versions count too, since a parent is
   * named without one.
   */
  public long digestOf(DocumentId email) {
    return HashCommon.murmurHash3(ofVersion.get(email.key())) + ofAnyVersion.get(familyKey(email));
  }

  static long familyKey(DocumentId email) {
    return new DocumentId(email.domain(), email.id(), "").key();
  }
}

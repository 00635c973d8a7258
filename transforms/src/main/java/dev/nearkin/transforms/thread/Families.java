package dev.nearkin.transforms.thread;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.transforms.internal.mail.MailHeader;
import dev.nearkin.transforms.internal.text.CanonicalText;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The attachments of one domain's emails, each as a hash of its content. */
final class Families {
  private final Map<String, List<Member>> byParent = new HashMap<>();
  private final Set<DocumentId> emails = new HashSet<>();

  /**
   * A document that is part of another.
   *
   * @param contents its own, and those of the attachments that its headers give
   */
  record Member(long ordinal, DocumentId id, String parent, long[] contents) {
    /** Null for a chunk, and for a document without a parent. */
    static @Nullable Member of(Document document) {
      String parent = document.parent();
      if (parent == null || document.kind() == Kind.CHUNK) {
        return null;
      }
      List<String> headers = document.mailHeaders();
      LongStream within = LongStream.of(attachmentsIn(headers == null ? List.of() : headers));
      return new Member(
          document.ordinal(),
          document.id(),
          parent,
          LongStream.concat(LongStream.of(key(document)), within).toArray());
    }

    private static long key(Document document) {
      List<String> headers = document.mailHeaders();
      byte[] text = document.utf8();
      byte[] digest = document.sourceDigest();
      if (headers != null && text.length > 0 && MailHeader.UNREAD.in(headers).isEmpty()) {
        // An attached email has other bytes in each format.
        return keyOf(Message.sha256(CanonicalText.of(text)));
      } else if (digest == null && text.length == 0) {
        return document.id().key();
      }
      return keyOf(digest == null ? Message.sha256(text) : digest);
    }
  }

  static long[] attachmentsIn(List<String> headers) {
    return MailHeader.ATTACHMENT_DIGEST.allIn(headers).stream()
        .mapToLong(Hashing.komihash5_0()::hashCharsToLong)
        .toArray();
  }

  private static long keyOf(byte[] digest) {
    return Hashing.komihash5_0().hashCharsToLong(HexFormat.of().formatHex(digest));
  }

  void add(Member member) {
    byParent.computeIfAbsent(member.parent, unused -> new ArrayList<>()).add(member);
  }

  void addEmail(DocumentId email) {
    emails.add(email);
  }

  /**
   * The contents within an email, in ascending order. Names count if it lists more than are known.
   * A revised file keeps its name, so a name matches only in a copy of the same message.
   */
  long[] attachmentsOf(EmailSketch email, @Nullable Long sent) {
    long[] contents =
        LongStream.concat(
                LongStream.of(email.attachments()),
                within(email).stream().flatMapToLong(each -> LongStream.of(each.contents)))
            .toArray();
    long[] names = email.attachmentNames();
    long message = Hashing.komihash5_0(sent == null ? 0 : sent).hashBytesToLong(email.content());
    LongStream unknown = names.length > contents.length ? LongStream.of(names) : LongStream.empty();
    return LongStream.concat(LongStream.of(contents), unknown.map(name -> name ^ message))
        .sorted()
        .distinct()
        .toArray();
  }

  /** The documents within an email, at any depth. */
  List<Member> within(EmailSketch email) {
    DocumentId id = email.copy().email().id();
    List<Member> found = new ArrayList<>();
    Deque<String> open = new ArrayDeque<>(List.of(id.id()));
    Set<String> seen = new HashSet<>(open);
    while (!open.isEmpty()) {
      for (Member member : byParent.getOrDefault(open.remove(), List.of())) {
        // A parent is named without a version. It is the member's own, if there is such an email.
        String version = member.id.version();
        if (version.equals(id.version())
            || !emails.contains(new DocumentId(id.domain(), id.id(), version))) {
          found.add(member);
          if (!emails.contains(member.id) && seen.add(member.id.id())) {
            open.add(member.id.id());
          }
        }
      }
    }
    return found;
  }
}

package dev.nearkin.transforms.standin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import org.junit.Test;

/** When two emails count as having the same attachments. */
public class AttachmentsTest {
  private final Attachments attachments = new Attachments();
  private int serial;

  @Test
  public void theSameFilesInAnyOrderAreTheSameAndEachCopyCounts() {
    attachFiles("first", "plan", "budget");
    attachFiles("reordered", "budget", "plan");
    attachFiles("doubled", "plan", "budget", "budget");
    attachFiles("edited", "plan", "budget 2");
    assertThat(digestOf("reordered"), is(digestOf("first")));
    assertThat(digestOf("doubled"), not(digestOf("first")));
    assertThat(digestOf("edited"), not(digestOf("first")));
    assertThat(digestOf("bare"), is(0L));
  }

  /** A plan has no attachment's text at hand, so without a digest it knows nothing of it. */
  @Test
  public void anAttachmentWithoutDigestOrTextIsLikeNoOther() {
    for (boolean unreadable : new boolean[] {false, true}) {
      String one = "one " + unreadable;
      String other = "other " + unreadable;
      attach(DocumentId.of(one), Kind.ATTACHMENT, null, "", unreadable);
      attach(DocumentId.of(other), Kind.ATTACHMENT, null, "", unreadable);
      assertThat(digestOf(one), not(digestOf(other)));
      assertThat(digestOf(one), not(0L));
    }
  }

  @Test
  public void bytesDecideWhereTheyAreKnownAndTextWhereTheyAreNot() {
    attach(DocumentId.of("scan"), Kind.ATTACHMENT, "image", "", false);
    attach(DocumentId.of("locked"), Kind.ATTACHMENT, "image", "", true);
    attach(DocumentId.of("text"), Kind.ATTACHMENT, null, "words", false);
    attach(DocumentId.of("same text"), Kind.ATTACHMENT, null, "words", false);
    assertThat(digestOf("scan"), is(digestOf("locked")));
    assertThat(digestOf("text"), is(digestOf("same text")));
    assertThat(digestOf("text"), not(digestOf("scan")));
  }

  @Test
  public void anAttachmentCountsForEveryVersionOfItsEmailAndForNoOtherDomain() {
    attach(new DocumentId("a", "mail", "1"), Kind.ATTACHMENT, "plan", "", false);
    attach(new DocumentId("a", "book", ""), Kind.CHUNK, "page", "", false);
    long own = attachments.digestOf(new DocumentId("a", "mail", "1"));
    long later = attachments.digestOf(new DocumentId("a", "mail", "2"));
    assertThat(later, not(0L));
    assertThat(later, not(own));
    assertThat(attachments.digestOf(new DocumentId("b", "mail", "1")), is(0L));
    assertThat(attachments.digestOf(new DocumentId("a", "book", "")), is(0L));
  }

  private long digestOf(String email) {
    return attachments.digestOf(DocumentId.of(email));
  }

  private void attachFiles(String email, String... digests) {
    for (String digest : digests) {
      attach(DocumentId.of(email), Kind.ATTACHMENT, digest, "", false);
    }
  }

  private void attach(DocumentId to, Kind kind, String digest, String text, boolean unreadable) {
    attachments.add(
        new Document(
            new DocumentId(to.domain(), "part" + ++serial, to.version()),
            serial,
            serial,
            text.getBytes(UTF_8),
            digest == null ? null : digest.getBytes(UTF_8),
            unreadable,
            kind,
            to.id()),
        Extras.NONE);
  }
}

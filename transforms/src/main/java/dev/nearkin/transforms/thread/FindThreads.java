package dev.nearkin.transforms.thread;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.mail.Email;
import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.text.TokenRuns;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.ThreadedEmail;
import dev.nearkin.transforms.passage.Corpus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * Puts each email of a collection in its thread, and finds the copies of one message and the emails
 * that have to be read. An email is inclusive unless a later inclusive one of its thread has every
 * sentence of its body, and all its attachments.
 *
 * <p>An email is a document of that kind, one with mail headers, or one whose text opens with a
 * header block. Its attachments are the documents that name it as their parent. One worker links
 * the emails of a domain, and needs about 2 KB for each.
 *
 * <pre>{@code
 * PCollection<ThreadedEmail> emails = documents.apply(FindThreads.create().continuing(yesterday));
 * }</pre>
 */
public final class FindThreads
    extends PTransform<PCollection<Document>, PCollection<ThreadedEmail>> {
  private static final long serialVersionUID = 1L;
  private static final Codec<PlacedMessage> PLACED = Codec.ofRecord(PlacedMessage.class);

  private final transient @Nullable PCollection<ThreadedEmail> earlier;

  /** The thread that an email was in. */
  @Internal
  public record Earlier(DocumentId email, String thread) {}

  /** One of these reaches the worker that links. */
  private record Clue(
      @Nullable EmailSketch email, Families.@Nullable Member member, @Nullable Earlier earlier) {
    static final Codec<Clue> CODEC = Codec.ofRecord(Clue.class);
  }

  private FindThreads(@Nullable PCollection<ThreadedEmail> earlier) {
    this.earlier = earlier;
  }

  /** Names each thread after its first email in encounter order. */
  public static FindThreads create() {
    return new FindThreads(null);
  }

  /**
   * Keeps the threads of an earlier result together, and their ids. Of two that join, the one with
   * the first email gives the id. The input must still be the whole collection.
   */
  public FindThreads continuing(PCollection<ThreadedEmail> results) {
    return new FindThreads(results);
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return earlier == null ? Map.of() : Map.of(new TupleTag<>("earlier"), earlier);
  }

  @Override
  public PCollection<ThreadedEmail> expand(PCollection<Document> documents) {
    Elements<Iterable<Earlier>> before =
        earlier == null
            ? null
            : Elements.of(earlier).as(each -> List.of(new Earlier(each.id(), each.thread())));
    return in(Corpus.of("Pack", documents), before)
        .apply("Judge", ThreadedEmail.coder(), Iterable::forEach);
  }

  /** The same steps, for documents that are in a store. */
  @Internal
  public static Elements<Iterable<ThreadedEmail>> in(
      Corpus corpus, @Nullable Elements<Iterable<Earlier>> earlier) {
    // The shuffles hold, in order:
    // 1. by domain, a sketch of each email, its attachments' digests and its earlier thread;
    // 2. each message, on its way to its text;
    // 3. by thread, each message with its body, unless it is alone there.
    Shuffle<Clue> clues = corpus.parts("Emails").scatter("Sketch", Clue.CODEC, FindThreads::sketch);
    if (earlier != null) {
      clues =
          clues.and(
              earlier.scatter(
                  "EarlierThreads",
                  Clue.CODEC,
                  (some, out) ->
                      some.forEach(each -> send(each.email, new Clue(null, null, each), out))));
    }
    Blocks<PlacedMessage> placed =
        clues
            .group("Link")
            .pack(
                "Link",
                PLACED,
                (shard, out) -> shard.forEachGroup(1, (key, all) -> link(all, out)));
    return corpus
        .lookUp("Bodies", placed, PLACED)
        .scatter("ByThread", Codec.ofRecord(InclusiveMessages.WithBody.class), FindThreads::addBody)
        .group("Judge")
        .as(
            shard -> {
              List<ThreadedEmail> emails = new ArrayList<>();
              shard.forEachGroup(1, (key, all) -> InclusiveMessages.judge(all, emails::add));
              return emails;
            });
  }

  private static void sketch(Corpus.Part part, ShardWriter<Clue> out) {
    TokenRuns tokens = new TokenRuns(false);
    part.forEach(
        (document, group) -> {
          Email email = EmailSketch.emailOf(document);
          EmailSketch sketch = email == null ? null : EmailSketch.of(document, email, tokens);
          Families.Member member = Families.Member.of(document);
          if (sketch != null || member != null) {
            send(document.id(), new Clue(sketch, member, null), out);
          }
        });
  }

  private static void send(DocumentId id, Clue clue, ShardWriter<Clue> out) {
    out.add(DocumentId.keyOfDomain(id.domain()), clue);
  }

  private static void link(List<Clue> clues, ShardWriter<PlacedMessage> out) {
    List<EmailSketch> emails = new ArrayList<>();
    Families families = new Families();
    Map<Long, String> earlier = new HashMap<>();
    for (Clue clue : clues) {
      if (clue.email != null) {
        emails.add(clue.email);
      }
      if (clue.member != null) {
        families.add(clue.member);
      }
      if (clue.earlier != null) {
        earlier.put(clue.earlier.email.key(), clue.earlier.thread);
      }
    }
    new ThreadGraph(emails, families).place(earlier, each -> out.add(each.first().ordinal(), each));
  }

  private static void addBody(
      Corpus.Found<PlacedMessage> found, ShardWriter<InclusiveMessages.WithBody> out) {
    found.forEach(
        (document, messages) -> {
          for (PlacedMessage each : messages) {
            String body = each.alone() ? "" : requireNonNull(EmailSketch.emailOf(document)).body();
            out.add(
                new DocumentId(document.id().domain(), each.thread(), "").key(),
                new InclusiveMessages.WithBody(each, body.getBytes(UTF_8)));
          }
        });
  }
}

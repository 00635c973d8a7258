package dev.nearkin.transforms.thread;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nearkin.transforms.internal.mail.Alterations;
import dev.nearkin.transforms.internal.mail.BodySentences;
import dev.nearkin.transforms.internal.mail.Quotations;
import dev.nearkin.transforms.internal.mail.Subject;
import dev.nearkin.transforms.internal.shuffle.ListViews;
import dev.nearkin.transforms.internal.text.Sentences;
import dev.nearkin.transforms.internal.text.TextCover;
import dev.nearkin.transforms.model.EmailRef;
import dev.nearkin.transforms.model.InclusiveReason;
import dev.nearkin.transforms.model.ThreadedEmail;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which messages of one thread have to be read, from the latest to the earliest. One is
 * covered only by a later inclusive one, and only once their two texts have been compared.
 */
final class InclusiveMessages {
  private static final int MOST_REPLIES_COMPARED = 64;

  /** Anybody might write so few characters, as in "Yes, I agree." */
  private static final int SHORT = 40;

  private final CoverCandidates<Judged> inclusive = new CoverCandidates<>();

  /** By the ordinal of their parent, until that has been judged. */
  private final Map<Long, Deque<Judged>> replies = new HashMap<>();

  /** A message with its body. */
  record WithBody(PlacedMessage message, byte[] body) {}

  /** One that has been judged, and what covers it unless it is inclusive. */
  private static final class Judged {
    final PlacedMessage message;
    final byte[] body;
    final Sentences text;
    @Nullable Judged cover;

    Judged(WithBody each) {
      message = each.message;
      body = each.body;
      text = BodySentences.of(new String(body, UTF_8));
    }
  }

  private InclusiveMessages() {}

  static void judge(List<WithBody> thread, Consumer<ThreadedEmail> out) {
    InclusiveMessages later = new InclusiveMessages();
    for (WithBody each : ListViews.sortedBy(thread, one -> -one.message.order())) {
      each.message.forEachCopy(later.judge(new Judged(each)), out);
    }
  }

  private PlacedMessage.Verdict judge(Judged own) {
    Collection<Judged> answers =
        requireNonNullElse(replies.remove(own.message.first().ordinal()), new ArrayDeque<>());
    Map<Judged, Boolean> compared = new HashMap<>();
    Predicate<Judged> hasText = other -> compared.computeIfAbsent(other, key -> covers(key, own));
    InclusiveReason reason = InclusiveReason.MESSAGE;
    if (!own.message.mustBeRead()) {
      long[] attachments = own.message.attachments();
      Predicate<Judged> hasBody =
          other ->
              other.message.hasDetailsOf(own.message)
                  && hasText.test(other)
                  && !isCoincidence(other, own, leadTo(answers).anyMatch(other::equals));
      Predicate<Judged> hasAll =
          other -> other.message.hasAttachmentsOf(own.message) && hasBody.test(other);
      own.cover = first(answers, own.text, attachments, hasAll);
      if (own.cover == null
          && attachments.length > 0
          && first(answers, own.text, new long[0], hasBody) != null) {
        reason = InclusiveReason.ATTACHMENT;
      }
    }
    remember(own);
    Alterations alterations = null;
    for (Judged reply : answers) {
      if (!hasText.test(reply)) {
        alterations = alterations == null ? new Alterations(decode(own)) : alterations;
        String words = alterations.in(decode(reply), reply.message.steps());
        if (!words.isEmpty()) {
          reason = reason == InclusiveReason.MESSAGE ? InclusiveReason.ALTERED : reason;
          return verdict(own, reason, reply.message.first(), words);
        }
      }
    }
    return verdict(own, reason, null, null);
  }

  /** The inclusive messages that its replies lead to come before the others. */
  private @Nullable Judged first(
      Collection<Judged> answers, Sentences text, long[] attachments, Predicate<Judged> test) {
    return leadTo(answers)
        .filter(test)
        .findFirst()
        .or(() -> inclusive.mayCover(text, attachments).stream().filter(test).findFirst())
        .orElse(null);
  }

  private static Stream<Judged> leadTo(Collection<Judged> answers) {
    return answers.stream().map(reply -> requireNonNullElse(reply.cover, reply));
  }

  private void remember(Judged own) {
    if (own.cover == null) {
      inclusive.add(own, own.text, own.message.attachments());
    }
    EmailRef parent = own.message.parent();
    if (parent != null) {
      Deque<Judged> siblings = replies.computeIfAbsent(parent.ordinal(), key -> new ArrayDeque<>());
      siblings.addFirst(own);
      if (siblings.size() > MOST_REPLIES_COMPARED) {
        siblings.removeLast();
      }
    }
  }

  /** An email with a short body, or none, may say all in its subject. */
  private static boolean covers(Judged outer, Judged inner) {
    return TextCover.holds(outer.text, inner.text)
        && (inner.text.characters().length() > SHORT || hasSubject(outer, inner));
  }

  /** As its own, or in a header block that it quotes. */
  private static boolean hasSubject(Judged outer, Judged inner) {
    Subject kept = Subject.of(outer.message.copies().get(0).subject());
    Subject wanted = Subject.of(inner.message.copies().get(0).subject());
    return (kept.topic().equals(wanted.topic()) && kept.tagged().endsWith(wanted.tagged()))
        || outer.text.characters().contains(":" + Sentences.of(wanted.tagged()).characters());
  }

  /**
   * Whether a message has another's words without quoting them: Cy's "Yes." is not Bob's.
   *
   * @param follows whether the replies to the other lead to it
   */
  private static boolean isCoincidence(Judged outer, Judged inner, boolean follows) {
    if (inner.text.count() == 0) {
      return false;
    }
    boolean opensAlike =
        outer.text.characters().regionMatches(0, inner.text.characters(), 0, inner.text.start(1));
    if (follows && !opensAlike) {
      return false;
    }
    List<String> words = paragraphs(inner, false);
    if (!follows && !words.isEmpty() && String.join("", words).length() <= SHORT) {
      return true;
    }
    return opensAlike
        && !sender(outer).equals(sender(inner))
        && !words.stream().allMatch(String.join("", paragraphs(outer, true))::contains);
  }

  /** The compared characters of those that it quotes, or of its sender's own. */
  private static List<String> paragraphs(Judged each, boolean quoted) {
    return new Quotations(decode(each))
        .paragraphs().stream()
            .filter(paragraph -> (paragraph.level() > 0) == quoted)
            .map(paragraph -> Sentences.of(paragraph.text()).characters())
            .toList();
  }

  private static String sender(Judged each) {
    return each.message.copies().get(0).sender();
  }

  private static String decode(Judged each) {
    return new String(each.body, UTF_8);
  }

  private static PlacedMessage.Verdict verdict(
      Judged own, InclusiveReason reason, @Nullable EmailRef alteredIn, @Nullable String words) {
    return own.cover == null
        ? new PlacedMessage.Verdict(reason, null, alteredIn, words)
        : new PlacedMessage.Verdict(null, own.cover.message.first(), alteredIn, words);
  }
}

package dev.nearkin.transforms.thread;

import static java.util.Objects.requireNonNullElse;

import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.internal.graph.DisjointSets;
import dev.nearkin.transforms.model.EmailAction;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Links the messages of one domain. Each takes the first parent that these give:
 *
 * <ol>
 *   <li>the nearest message that its reply headers name;
 *   <li>the message that it quotes most directly;
 *   <li>for a reply without reply headers, the latest message of the month before that has its
 *       subject and, where recipients are known, went to its sender or came from a recipient.
 * </ol>
 *
 * Messages that name or quote the same missing message share a thread too, and so do those that
 * shared one before.
 */
final class ThreadGraph {
  private static final int NONE = QuotedSources.NONE;
  private static final long LONGEST_SILENCE = Duration.ofDays(30).toMillis();
  private static final int MOST_BY_SUBJECT = 32;
  private static final int KEYS_OF_A_QUOTATION = 4;
  private static final int FEWEST_TO_JUDGE_PREFIXES = 20;
  private static final int ID_BYTES = 8;

  private final Families families;

  /** The earliest first. */
  private final List<Message> messages;

  private final DisjointSets threads;

  /** The messages that parents connect. A link within one tree would close a cycle. */
  private final DisjointSets trees;

  private final int[] parents;

  /** How many replies lie between each message and its parent, itself included. */
  private final int[] steps;

  /** Whether the subjects have lost their "Re:", as in the archives of mailing lists. */
  private final boolean prefixesAreLost;

  ThreadGraph(List<EmailSketch> emails, Families families) {
    this.families = families;
    messages = Message.of(emails, families);
    threads = new DisjointSets(messages.size());
    trees = new DisjointSets(messages.size());
    parents = new int[messages.size()];
    Arrays.fill(parents, NONE);
    steps = new int[messages.size()];
    List<EmailSketch> quoting = emails.stream().filter(EmailSketch::quotes).toList();
    prefixesAreLost =
        quoting.size() >= FEWEST_TO_JUDGE_PREFIXES
            && 4 * quoting.stream().filter(EmailSketch::hasPrefix).count() < quoting.size();
    followHeaders();
    followText();
  }

  private void followHeaders() {
    Long2IntOpenHashMap named = new Long2IntOpenHashMap();
    for (int number = 0; number < messages.size(); number++) {
      for (EmailSketch copy : messages.get(number).copies()) {
        for (long id : copy.replies().own()) {
          int first = named.getOrDefault(id, number);
          named.put(id, first);
          // Some programs give one Message-ID to unrelated messages.
          if (messages.get(first).first().topic() == copy.topic()) {
            threads.unite(first, number);
          }
        }
      }
    }
    Long2IntOpenHashMap missing = new Long2IntOpenHashMap();
    for (int number = 0; number < messages.size(); number++) {
      for (EmailSketch copy : messages.get(number).copies()) {
        int step = 0;
        for (long id : copy.replies().ancestors()) {
          step++;
          if (named.containsKey(id)) {
            link(number, named.get(id), step);
          } else {
            missing.putIfAbsent(id, number);
            threads.unite(number, missing.get(id));
          }
        }
      }
    }
  }

  private void followText() {
    if (IntStream.range(0, parents.length).noneMatch(this::mayQuoteItsParent)) {
      return;
    }
    QuotedSources sources = new QuotedSources(messages);
    Int2IntOpenHashMap latestOfTopic = new Int2IntOpenHashMap();
    latestOfTopic.defaultReturnValue(NONE);
    int[] previous = new int[parents.length];
    for (int number = 0; number < parents.length; number++) {
      Message message = messages.get(number);
      previous[number] = latestOfTopic.put(message.first().topic(), number);
      if (!mayQuoteItsParent(number)) {
        continue;
      }
      QuotedSources.Found found = sources.find(number);
      if (found.source() != NONE) {
        link(number, found.source(), found.level());
      }
      if (found.sibling() != NONE) {
        followSibling(number, found.sibling());
      } else if (found.source() == NONE && !hasReplyHeaders(message)) {
        followSubject(number, previous, found.quotedKeys() >= KEYS_OF_A_QUOTATION);
      }
    }
  }

  /** Both quote one missing message. A forward without words of its own shows only by its depth. */
  private void followSibling(int number, int sibling) {
    threads.unite(number, sibling);
    if (hasReplyHeaders(messages.get(number))) {
      return;
    }
    EmailSketch other = messages.get(sibling).first();
    if (other.levels()[0] > 0 && messages.get(number).first().depth() > other.depth()) {
      link(number, sibling, 1);
    } else if (parents[sibling] != NONE) {
      link(number, parents[sibling], steps[sibling]);
    }
  }

  private boolean mayQuoteItsParent(int number) {
    EmailSketch email = messages.get(number).first();
    return parents[number] == NONE
        && (email.hasPrefix()
            || email.quotes()
            || (prefixesAreLost && email.replies().own().length == 0));
  }

  /**
   * @param quotesAnother whether it quotes a missing message, and so joins only a thread that has
   *     the subject to itself
   */
  private void followSubject(int number, int[] previous, boolean quotesAnother) {
    Message reply = messages.get(number);
    int chosen = NONE;
    int earlier = reply.first().topic() == 0 ? NONE : previous[number];
    for (int tried = 0; earlier != NONE && tried < MOST_BY_SUBJECT; tried++) {
      Message other = messages.get(earlier);
      if (reply.sent() != null
          && other.sent() != null
          && reply.sent() - other.sent() > LONGEST_SILENCE) {
        break;
      } else if (mayAnswer(reply.first(), other.first())) {
        if (chosen != NONE && quotesAnother && threads.find(chosen) != threads.find(earlier)) {
          return;
        }
        chosen = chosen == NONE ? earlier : chosen;
      }
      earlier = previous[earlier];
    }
    if (chosen != NONE) {
      link(number, chosen, quotesAnother ? 2 : 1);
    }
  }

  private static boolean mayAnswer(EmailSketch reply, EmailSketch other) {
    int[] ours = reply.people();
    int[] theirs = other.people();
    return other.copy().action() != EmailAction.DRAFT
        && (ours.length == 1
            || theirs.length == 1
            || IntStream.of(theirs).anyMatch(each -> each == ours[0])
            || IntStream.of(ours).anyMatch(each -> each == theirs[0] || each == theirs[1]));
  }

  private static boolean hasReplyHeaders(Message message) {
    return message.copies().stream().anyMatch(each -> each.replies().ancestors().length > 0);
  }

  private void link(int reply, int earlier, int step) {
    threads.unite(reply, earlier);
    if (parents[reply] == NONE && trees.unite(reply, earlier)) {
      parents[reply] = earlier;
      steps[reply] = step;
    }
  }

  /**
   * Gives each message with its place.
   *
   * @param earlier the thread that an email was in, by the key of its identity
   */
  void place(Map<Long, String> earlier, Consumer<PlacedMessage> out) {
    String[] ids = ids(earlier);
    // The replies to a message, and the first messages of a thread, are each a linked list.
    int[] firstReply = new int[parents.length];
    int[] next = new int[parents.length];
    Arrays.fill(firstReply, NONE);
    Map<String, Integer> firstRoot = new HashMap<>();
    for (int number = parents.length - 1; number >= 0; number--) {
      if (parents[number] == NONE) {
        next[number] = requireNonNullElse(firstRoot.put(ids[threads.find(number)], number), NONE);
      } else {
        next[number] = firstReply[parents[number]];
        firstReply[parents[number]] = number;
      }
    }
    firstRoot.forEach(
        (thread, root) -> {
          boolean alone = next[root] == NONE && firstReply[root] == NONE;
          int depth = 0;
          for (int number = root, position = 0; number != NONE; position++) {
            out.accept(placed(number, thread, position, depth, alone));
            if (firstReply[number] != NONE) {
              number = firstReply[number];
              depth++;
              continue;
            }
            for (; next[number] == NONE && parents[number] != NONE; depth--) {
              number = parents[number];
            }
            number = next[number];
          }
        });
  }

  private PlacedMessage placed(int number, String thread, int position, int depth, boolean alone) {
    Message message = messages.get(number);
    int parent = parents[number];
    return new PlacedMessage(
        message.key(),
        message.copies().stream().map(EmailSketch::copy).toList(),
        message.copies().stream()
            .map(
                copy ->
                    families.within(copy).stream().map(Families.Member::ordinal).sorted().toList())
            .toList(),
        thread,
        position,
        depth,
        parent == NONE ? null : messages.get(parent).first().copy().email(),
        steps[number],
        parent != NONE || hasReplyHeaders(message),
        number,
        alone,
        message.copies().stream().anyMatch(EmailSketch::mustBeRead),
        message.attachments(),
        message.first().details(),
        message.copies().stream().flatMapToLong(copy -> LongStream.of(copy.details())).toArray());
  }

  /** By root: the earlier id of the first email that has one, else a hash of the first email. */
  private String[] ids(Map<Long, String> earlier) {
    record Numbered(EmailSketch email, int message) {}
    List<Numbered> emails = new ArrayList<>();
    for (int number = 0; number < messages.size(); number++) {
      for (EmailSketch copy : messages.get(number).copies()) {
        emails.add(new Numbered(copy, number));
      }
    }
    emails.sort(Comparator.comparingLong(each -> each.email.ordinal()));
    Map<String, Integer> heirs = new LinkedHashMap<>();
    for (Numbered each : earlier.isEmpty() ? List.<Numbered>of() : emails) {
      String thread = earlier.get(each.email.copy().email().id().key());
      if (thread != null) {
        threads.unite(each.message, heirs.computeIfAbsent(thread, unused -> each.message));
      }
    }
    String[] ids = new String[parents.length];
    heirs.forEach(
        (thread, heir) ->
            ids[threads.find(heir)] = requireNonNullElse(ids[threads.find(heir)], thread));
    for (Numbered each : emails) {
      int root = threads.find(each.message);
      if (ids[root] == null) {
        ByteWriter founder = new ByteWriter().writeBytes(each.email.content());
        each.email.copy().email().id().write(founder);
        ids[root] = "t" + HexFormat.of().formatHex(Message.digest(founder), 0, ID_BYTES);
      }
    }
    return ids;
  }
}

package dev.nearkin.transforms.thread;

import static dev.nearkin.transforms.testing.TestRunner.collect;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.nullValue;

import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.EmailRef;
import dev.nearkin.transforms.model.InclusiveReason;
import dev.nearkin.transforms.model.ThreadedEmail;
import dev.nearkin.transforms.testing.Slow;
import dev.nearkin.transforms.testing.TestRunner;
import dev.nearkin.transforms.thread.Conversations.Mail;
import dev.nearkin.transforms.thread.Conversations.Style;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;
import org.junit.BeforeClass;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/**
 * Conversations with branches, missing messages, copies, dropped attachments and altered
 * quotations, delivered in any order. Each domain is a case, and every other has no reply headers.
 */
public class RandomConversationsTest {
  private static final long SEED = Long.getLong("seed", 19);
  private static final int CASES = Integer.getInteger("cases", 24);
  private static final int DELIVERIES = 3;

  private static final Map<DocumentId, Mail> TRUTH = new HashMap<>();
  private static final Map<Document, Integer> DELIVERY_OF = new HashMap<>();

  /** The result after each delivery. */
  private static List<List<ThreadedEmail>> results = List.of();

  @BeforeClass
  public static void thread() {
    System.out.println("Replay with -Dseed=" + SEED);
    Random random = new Random(SEED);
    Conversations writer = new Conversations(random);
    for (int number = 0; number < CASES; number++) {
      String domain = (number % 2 == 0 ? "headers" : "text") + number;
      List<List<Document>> families = new ArrayList<>();
      for (Mail mail : writer.write(1 + random.nextInt(6), 60)) {
        int copies = random.nextInt(6) == 0 ? 0 : random.nextInt(5) == 0 ? 2 : 1;
        for (int copy = 0; copy < copies; copy++) {
          DocumentId id = new DocumentId(domain, mail.name() + "-" + copy, "");
          TRUTH.put(id, mail);
          families.add(writer.documents(mail, id, number % 2 == 0));
        }
      }
      Collections.shuffle(families, random);
      for (int i = 0; i < families.size(); i++) {
        for (Document each : families.get(i)) {
          DELIVERY_OF.put(each.withOrdinal(DELIVERY_OF.size()), i * DELIVERIES / families.size());
        }
      }
    }
    results = deliver(TestRunner.DIRECT);
  }

  private static List<List<ThreadedEmail>> deliver(TestRunner runner) {
    Pipeline pipeline = runner.uncheckedPipeline();
    List<List<ThreadedEmail>> found = new ArrayList<>();
    FindThreads find = FindThreads.create();
    for (int delivery = 0; delivery < DELIVERIES; delivery++) {
      int last = delivery;
      List<Document> soFar =
          DELIVERY_OF.keySet().stream().filter(each -> DELIVERY_OF.get(each) <= last).toList();
      PCollection<ThreadedEmail> emails =
          pipeline.apply("Delivery" + delivery, Create.of(soFar)).apply("Thread" + delivery, find);
      found.add(collect(emails));
      find = FindThreads.create().continuing(emails);
    }
    pipeline.run().waitUntilFinish();
    return found;
  }

  @Test
  public void everySentenceAndAttachmentIsInAnEmailThatIsRead() {
    assertThat(whole().stream().map(ThreadedEmail::id).collect(toSet()), is(TRUTH.keySet()));
    assertThat(whole(), hasSize(TRUTH.size()));
    for (List<ThreadedEmail> thread : threadsOfAllResults()) {
      Set<String> unread = contents(thread.stream());
      unread.removeAll(
          contents(thread.stream().filter(each -> each.inclusive() && each.duplicateOf() == null)));
      assertThat(unread, empty());
    }
  }

  @Test
  public void theInclusiveEmailsAreExactlyThoseOfBruteForce() {
    for (List<ThreadedEmail> thread : threadsOfAllResults()) {
      List<Mail> read = new ArrayList<>();
      for (ThreadedEmail each : firstCopiesLatestFirst(thread)) {
        Mail own = mail(each);
        assertThat("" + each, each.inclusive(), is(read.stream().noneMatch(m -> m.covers(own))));
        if (each.inclusive()) {
          assertThat(
              "" + each,
              each.reason() == InclusiveReason.ATTACHMENT,
              is(read.stream().anyMatch(later -> later.hasTheTextOf(own))));
          read.add(own);
        } else {
          assertThat(
              read.stream().filter(m -> m.covers(own)).toList(), hasItem(mail(each.coveredBy())));
        }
      }
    }
    assertThat(whole().stream().filter(each -> !each.inclusive()).count(), greaterThan(8L * CASES));
  }

  @Test
  public void theCopiesOfAMessageShareItsVerdictAndAllButTheFirstAreSpare() {
    for (List<ThreadedEmail> copies : groups(whole(), each -> mail(each).name())) {
      ThreadedEmail first = Collections.min(copies, Comparator.comparing(ThreadedEmail::ordinal));
      EmailRef original = new EmailRef(first.ordinal(), first.id());
      for (ThreadedEmail each : copies) {
        assertThat(each.duplicateOf(), is(each.equals(first) ? null : original));
        assertThat(each.inclusive(), is(first.inclusive()));
        assertThat(each.thread(), is(first.thread()));
      }
    }
  }

  @Test
  public void aThreadKeepsItsIdUnlessItJoinsAnother() {
    int joins = 0;
    for (int delivery = 1; delivery < DELIVERIES; delivery++) {
      Map<DocumentId, String> now =
          results.get(delivery).stream().collect(toMap(ThreadedEmail::id, ThreadedEmail::thread));
      List<ThreadedEmail> before = results.get(delivery - 1);
      for (List<ThreadedEmail> thread : groups(before, ThreadedEmail::thread)) {
        assertThat(thread.stream().map(each -> now.get(each.id())).collect(toSet()), hasSize(1));
      }
      for (List<ThreadedEmail> together : groups(before, each -> now.get(each.id()))) {
        Set<String> ids = together.stream().map(ThreadedEmail::thread).collect(toSet());
        assertThat(ids, hasItem(now.get(together.get(0).id())));
        joins += ids.size() - 1;
      }
    }
    assertThat(joins, greaterThan(0));
  }

  @Test
  public void noThreadMixesConversationsOrDomains() {
    for (List<ThreadedEmail> thread :
        whole().stream().collect(groupingBy(e -> e.thread())).values()) {
      assertThat(groups(thread, each -> mail(each).conversation()), hasSize(1));
    }
  }

  @Test
  public void replyHeadersGiveWholeConversationsAndTheNearestAncestor() {
    for (List<ThreadedEmail> result : results) {
      List<ThreadedEmail> withHeaders =
          result.stream().filter(each -> each.id().domain().startsWith("headers")).toList();
      for (List<ThreadedEmail> emails : groups(withHeaders, each -> mail(each).conversation())) {
        assertThat(groups(emails, ThreadedEmail::thread), hasSize(1));
        Set<String> present = emails.stream().map(each -> mail(each).name()).collect(toSet());
        for (ThreadedEmail each : emails) {
          assertThat(
              each.id().toString(),
              each.parent() == null ? null : mail(each.parent()).name(),
              is(
                  mail(each).ancestors().stream()
                      .map(Mail::name)
                      .filter(present::contains)
                      .findFirst()
                      .orElse(null)));
        }
      }
    }
  }

  /** An altered quotation of a single sentence may have too little left to be known by. */
  @Test
  public void aQuotationNamesTheParentInEveryStyle() {
    Map<Style, List<Boolean>> found = new EnumMap<>(Style.class);
    for (List<ThreadedEmail> emails : groups(whole(), each -> "")) {
      Set<String> present = emails.stream().map(each -> mail(each).name()).collect(toSet());
      for (ThreadedEmail each : emails) {
        Mail parent = mail(each).parent();
        if (mail(each).style() != Style.NO_QUOTATION && present.contains(parent.name())) {
          found.computeIfAbsent(mail(each).style(), any -> new ArrayList<>()).add(isDirect(each));
        }
      }
    }
    assertThat(found.keySet(), hasSize(Style.values().length - 1));
    found.forEach(
        (style, right) ->
            assertThat(
                "" + style,
                Collections.frequency(right, false),
                lessThanOrEqualTo(style == Style.ALTERED ? right.size() / 20 : 0)));
  }

  @Test
  public void alteredWordsAreReportedWhereTheyAreAndNowhereElse() {
    int altered = 0;
    for (List<ThreadedEmail> thread : groups(whole(), ThreadedEmail::thread)) {
      for (ThreadedEmail each : firstCopiesLatestFirst(thread)) {
        List<ThreadedEmail> replies =
            thread.stream()
                .filter(other -> other.parent() != null && other.parent().id().equals(each.id()))
                .toList();
        if (replies.stream().allMatch(RandomConversationsTest::isDirect)) {
          boolean isAltered = replies.stream().anyMatch(r -> mail(r).style() == Style.ALTERED);
          assertThat(
              "" + each,
              each.alteredWords(),
              isAltered ? containsString("The {+not+} ") : nullValue(String.class));
          assertThat(each.reason() == InclusiveReason.MESSAGE && isAltered, is(false));
          altered += isAltered ? 1 : 0;
        }
      }
    }
    assertThat(altered, greaterThan(2 * CASES));
  }

  @Test
  @Category(Slow.class)
  public void flinkGivesTheSame() {
    assertThat(
        deliver(TestRunner.FLINK).stream().map(Set::copyOf).toList(),
        is(results.stream().map(Set::copyOf).toList()));
  }

  private static boolean isDirect(ThreadedEmail reply) {
    return reply.parent() != null && mail(reply.parent()) == mail(reply).parent();
  }

  private static List<ThreadedEmail> whole() {
    return results.get(DELIVERIES - 1);
  }

  private static List<List<ThreadedEmail>> threadsOfAllResults() {
    return results.stream().flatMap(each -> groups(each, ThreadedEmail::thread).stream()).toList();
  }

  /** Within each domain. */
  private static Collection<List<ThreadedEmail>> groups(
      List<ThreadedEmail> emails, Function<ThreadedEmail, Object> key) {
    return emails.stream()
        .collect(groupingBy(each -> List.of(each.id().domain(), key.apply(each))))
        .values();
  }

  private static List<ThreadedEmail> firstCopiesLatestFirst(List<ThreadedEmail> thread) {
    return thread.stream()
        .filter(each -> each.duplicateOf() == null)
        .sorted(Comparator.comparing((ThreadedEmail each) -> mail(each).sent()).reversed())
        .toList();
  }

  private static Set<String> contents(Stream<ThreadedEmail> emails) {
    Set<String> all = new HashSet<>();
    emails.forEach(
        each -> {
          mail(each).body().forEach(paragraph -> all.add(paragraph.text()));
          all.addAll(mail(each).attachments());
        });
    return all;
  }

  private static Mail mail(ThreadedEmail email) {
    return TRUTH.get(email.id());
  }

  private static Mail mail(@Nullable EmailRef email) {
    return TRUTH.get(Objects.requireNonNull(email).id());
  }
}

package dev.nearkin.pipelines.jobs.run;

import static java.util.Objects.requireNonNullElse;

import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.transforms.standin.ExtraKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Recognises stored members among those that were just read. The rules are tried in turn, each on
 * what the earlier ones left. Of several equal members, one takes the number that follows its
 * predecessor's, so that of two repeats the right one is found to have gone.
 *
 * <p>A message is recognised by its bytes, or else by its text, extras and attachments, as after a
 * change of status headers. One that the first release read needs the same attachments, and the
 * same text or a subject and date that no other has.
 */
final class MemberMatcher {
  /** What two readings of one member have in common, or null if the member has no such thing. */
  private interface Key
      extends BiFunction<DocumentRow, Collection<DocumentRow>, @Nullable Object> {}

  /**
   * @param among the stored rows that it applies to
   * @param counts whether it applies to a key that so many read and so many stored members have
   */
  private record Rule(
      Key key, Predicate<DocumentRow> among, BiPredicate<Integer, Integer> counts) {}

  private final NavigableMap<String, DocumentRow> read;
  private final NavigableMap<String, DocumentRow> stored;
  private final List<Rule> rules = new ArrayList<>();

  /**
   * Both maps are by id, and have all the members of a file.
   *
   * @param unchangedSince the number that the file had, if it is unchanged, or else -1
   */
  MemberMatcher(
      NavigableMap<String, DocumentRow> read,
      NavigableMap<String, DocumentRow> stored,
      int unchangedSince) {
    this.read = read;
    this.stored = stored;
    BiPredicate<Integer, Integer> any = (a, b) -> true;
    Predicate<DocumentRow> live = row -> !row.deleted();
    Predicate<DocumentRow> ofFormatOne = live.and(row -> row.extras() == null);
    Key bytes = (row, within) -> digest(row);
    // A mail program rewrites status headers, which are neither text nor extras.
    Key content = (row, within) -> Arrays.asList(shown(row), extras(row), digests(within));
    // First where no repeat has come or gone, so that a changed repeat keeps its place.
    for (BiPredicate<Integer, Integer> counts :
        List.<BiPredicate<Integer, Integer>>of(Integer::equals, any)) {
      rules.add(new Rule(bytes, live, counts));
      rules.add(new Rule(content, live, counts));
    }
    // Format 1 has no extras, and may have another text for the same message.
    rules.add(new Rule((row, within) -> List.of(shown(row), digests(within)), ofFormatOne, any));
    rules.add(new Rule(MemberMatcher::subjectAndDate, ofFormatOne, (a, b) -> a == 1 && b == 1));
    if (unchangedSince >= 0) {
      // Nothing in it is new. A deletion record has no content, and must still be found.
      Predicate<DocumentRow> own = row -> row.deleted() || row.files().contains(unchangedSince);
      rules.add(new Rule((row, within) -> digests(within), own, any));
      rules.add(new Rule(MemberMatcher::names, own, any));
      rules.add(new Rule((row, within) -> "", own, any));
    }
  }

  /** For each member, the number of the stored one that it is, or 0. */
  int[] match(List<DocumentRow> members, NavigableMap<Integer, DocumentRow> candidates) {
    int[] numbers = new int[members.size()];
    Map<Integer, DocumentRow> left = new TreeMap<>(candidates);
    for (Rule rule : rules) {
      if (!left.isEmpty()) {
        apply(rule, members, left, numbers);
      }
    }
    return numbers;
  }

  private void apply(
      Rule rule, List<DocumentRow> members, Map<Integer, DocumentRow> left, int[] numbers) {
    Map<@Nullable Object, TreeSet<Integer>> storedByKey = new HashMap<>();
    left.forEach(
        (number, row) -> {
          Object key = rule.among.test(row) ? key(rule, row, stored) : null;
          storedByKey.computeIfAbsent(key, unused -> new TreeSet<>()).add(number);
        });
    storedByKey.remove(null);
    List<@Nullable Object> keys = new ArrayList<>();
    Map<@Nullable Object, Integer> readByKey = new HashMap<>();
    for (int i = 0; i < numbers.length; i++) {
      keys.add(numbers[i] == 0 ? key(rule, members.get(i), read) : null);
      readByKey.merge(keys.get(i), 1, Integer::sum);
    }
    storedByKey
        .entrySet()
        .removeIf(
            each ->
                !rule.counts.test(
                    readByKey.getOrDefault(each.getKey(), 0), each.getValue().size()));
    int previous = 0;
    for (int i = 0; i < numbers.length; i++) {
      TreeSet<Integer> equal = storedByKey.get(keys.get(i));
      if (equal != null && !equal.isEmpty()) {
        numbers[i] = requireNonNullElse(equal.higher(previous), equal.first());
        equal.remove(numbers[i]);
        left.remove(numbers[i]);
      }
      previous = numbers[i] > 0 ? numbers[i] : previous;
    }
  }

  private static @Nullable Object key(
      Rule rule, DocumentRow row, NavigableMap<String, DocumentRow> all) {
    return rule.key.apply(row, all.subMap(row.id() + "/", row.id() + (char) ('/' + 1)).values());
  }

  private static String digest(DocumentRow row) {
    return Arrays.toString(row.sourceDigest());
  }

  /** Without a text, it is the bytes that count, unless a subject and date tell the message. */
  private static Object shown(DocumentRow row) {
    if (row.textBytes() > 0) {
      return row.textHash();
    }
    return row.title() == null ? digest(row) : row.title() + row.modified();
  }

  private static @Nullable List<String> extras(DocumentRow row) {
    List<String> extras = row.extras();
    boolean isMail = row.kind().equals("email") || row.title() != null;
    return extras == null || !isMail
        ? extras
        : extras.stream().filter(each -> !each.startsWith(ExtraKind.BYTES.key())).toList();
  }

  private static List<String> digests(Collection<DocumentRow> within) {
    return within.stream().map(MemberMatcher::digest).sorted().toList();
  }

  private static List<String> names(DocumentRow row, Collection<DocumentRow> within) {
    return within.stream().map(each -> each.id().substring(row.id().length())).toList();
  }

  private static @Nullable Object subjectAndDate(DocumentRow row, Collection<DocumentRow> within) {
    return row.title() == null ? null : List.of(row.title() + row.modified(), digests(within));
  }
}

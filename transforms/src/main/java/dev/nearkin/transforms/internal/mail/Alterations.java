package dev.nearkin.transforms.internal.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.nearkin.transforms.internal.text.Segment;
import dev.nearkin.transforms.internal.text.Sentences;
import dev.nearkin.transforms.internal.text.WordDiff;
import dev.nearkin.transforms.internal.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sentences that a reply quotes with other words. Leaving out whole sentences or whole
 * lines is trimming, and no alteration.
 */
public final class Alterations {
  private static final int MOST_SHOWN = 3;
  private static final int MOST_CHARACTERS = 160;
  private static final int WORDS_OF_CONTEXT = 3;

  /** Only so many sentences of each side are paired, or two long texts would cost their product. */
  private static final int MOST_UNMATCHED = 64;

  private final Side sent;

  /** One sentence, as it is compared and as it is written, between its neighbours. */
  private record Sentence(String compared, String written, String before, String after) {
    Set<String> words() {
      return Words.tokens(written.getBytes(UTF_8)).collect(Collectors.toSet());
    }

    /** Whether a part of it is all of one or more of its lines. */
    boolean hasLines(String part) {
      int start = compared.indexOf(part);
      Set<Integer> breaks = new HashSet<>(Set.of(0, compared.length()));
      int at = 0;
      for (String line : written.lines().toList()) {
        at += Sentences.of(line.getBytes(UTF_8)).characters().length();
        breaks.add(at);
      }
      return breaks.contains(start) && breaks.contains(start + part.length());
    }
  }

  /** The sentences of some paragraphs. */
  private record Side(String characters, List<Sentence> sentences, Set<String> all) {
    static Side of(Stream<Quotations.Paragraph> paragraphs) {
      byte[] text =
          paragraphs.map(Quotations.Paragraph::text).collect(joining("\n")).getBytes(UTF_8);
      Sentences cut = Sentences.of(text);
      List<String> written = cut.written(text);
      List<String> compared = new ArrayList<>(List.of(""));
      for (int i = 0; i < cut.count(); i++) {
        compared.add(cut.characters().substring(cut.start(i), cut.start(i + 1)));
      }
      compared.add("");
      List<Sentence> sentences = new ArrayList<>();
      for (int i = 0; i < cut.count(); i++) {
        sentences.add(
            new Sentence(
                compared.get(i + 1), written.get(i), compared.get(i), compared.get(i + 2)));
      }
      return new Side(cut.characters(), sentences, new HashSet<>(compared));
    }

    List<Sentence> lackedBy(Side other) {
      return sentences.stream()
          .filter(each -> !other.all.contains(each.compared))
          .limit(MOST_UNMATCHED)
          .toList();
    }
  }

  /** For the replies to an email with this body. */
  public Alterations(String body) {
    sent = Side.of(new Quotations(body).paragraphs().stream());
  }

  /** The first places, as in {@code pay [-500-]{+900+} now}. It is empty if there is none. */
  public String in(String reply) {
    List<Quotations.Paragraph> paragraphs = new Quotations(reply).paragraphs();
    Side quoted = Side.of(paragraphs.stream().filter(each -> each.level() > 0));
    List<Sentence> changed = quoted.lackedBy(sent);
    if (changed.isEmpty()) {
      return "";
    }
    String whole = Side.of(paragraphs.stream()).characters;
    List<Set<String>> changedWords = changed.stream().map(Sentence::words).toList();
    List<String> places = new ArrayList<>();
    for (Sentence own : sent.lackedBy(quoted)) {
      Sentence other = counterpart(own, changed, changedWords);
      if (other != null && places.size() < MOST_SHOWN && isAltered(own, other, whole)) {
        places.add(difference(own.written, other.written));
      }
    }
    return String.join(" … ", places);
  }

  private boolean isAltered(Sentence own, Sentence quoted, String reply) {
    if (own.compared.contains(quoted.compared)) {
      return !own.hasLines(quoted.compared) && !reply.contains(own.compared);
    } else if (quoted.compared.contains(own.compared)) {
      return !quoted.hasLines(own.compared) && !sent.characters.contains(quoted.compared);
    }
    return !reply.contains(own.compared) && !sent.characters.contains(quoted.compared);
  }

  /** The one that has half of the words of both, or else the one between the same neighbours. */
  private static @Nullable Sentence counterpart(
      Sentence own, List<Sentence> others, List<Set<String>> otherWords) {
    Set<String> words = own.words();
    Sentence best = null;
    double most = 0;
    for (int i = 0; i < others.size(); i++) {
      Sentence other = others.get(i);
      long shared = otherWords.get(i).stream().filter(words::contains).count();
      double share = 2.0 * shared / Math.max(1, words.size() + otherWords.get(i).size());
      boolean inItsPlace =
          own.before.equals(other.before)
              && own.after.equals(other.after)
              && Character.isLetterOrDigit(other.compared.codePointAt(0))
              && otherWords.get(i).size() <= 2 * words.size()
              && words.size() <= 2 * otherWords.get(i).size();
      if ((share >= 0.5 || inItsPlace) && (best == null || share > most)) {
        best = other;
        most = share;
      }
    }
    return best;
  }

  private static String difference(String sent, String quoted) {
    StringBuilder shown = new StringBuilder();
    List<Segment> segments = WordDiff.of(Email.oneLine(sent), Email.oneLine(quoted));
    for (int i = 0; i < segments.size(); i++) {
      String text = segments.get(i).text().strip();
      if (!text.isEmpty()) {
        boolean joined =
            i > 0
                && segments.get(i).op() == Segment.Op.ADDED
                && segments.get(i - 1).op() == Segment.Op.REMOVED;
        shown.append(shown.isEmpty() || joined ? "" : " ");
        shown.append(
            switch (segments.get(i).op()) {
              case REMOVED, MOVED_OUT -> "[-" + text + "-]";
              case ADDED, MOVED_IN -> "{+" + text + "+}";
              case SAME -> context(text, i > 0, i + 1 < segments.size());
            });
      }
    }
    return shown.codePointCount(0, shown.length()) <= MOST_CHARACTERS
        ? shown.toString()
        : shown.substring(0, shown.offsetByCodePoints(0, MOST_CHARACTERS)) + "…";
  }

  /** The words of an unchanged stretch that are next to a change. */
  private static String context(String text, boolean afterChange, boolean beforeChange) {
    List<String> words = List.of(text.split(" ", -1));
    int head = afterChange ? WORDS_OF_CONTEXT : 0;
    int tail = beforeChange ? WORDS_OF_CONTEXT : 0;
    if (words.size() <= head + tail) {
      return text;
    }
    String start = String.join(" ", words.subList(0, head));
    String end = String.join(" ", words.subList(words.size() - tail, words.size()));
    return afterChange && beforeChange ? start + " … " + end : start + end;
  }
}

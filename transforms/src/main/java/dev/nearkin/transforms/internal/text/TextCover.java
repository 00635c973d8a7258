package dev.nearkin.transforms.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Whether all of one text stands in another, in the same order, in stretches that begin and end
 * with a sentence in both: "Pay the invoice." is not in "Do not pay the invoice."
 *
 * <p>The two may cut a stretch into different sentences, so the earliest place for one stretch can
 * be wrong for the next. The search is therefore depth-first, earliest place first, and remembers
 * from where it has failed.
 */
public final class TextCover {
  /** Only texts that repeat themselves endlessly need more. They count as not covered. */
  private static final int STEPS_FOR_A_CHARACTER = 64;

  private static final int MOST_LOST_WORDS = 12;
  private static final int MOST_LOST_CHARACTERS = 120;

  private final Sentences outer;
  private final Sentences inner;

  /** For each inner sentence, the earliest outer sentence from which it has been sought. */
  private final int[] soughtFrom;

  private long stepsLeft;

  /** The first inner sentence that has no place yet. */
  private int furthest;

  /** An inner sentence, and the outer sentence at which a stretch from it is tried next. */
  private record Attempt(int inner, int outer, int outerEnd) {}

  private TextCover(Sentences outer, Sentences inner) {
    this.outer = outer;
    this.inner = inner;
    soughtFrom = new int[inner.count()];
    Arrays.fill(soughtFrom, outer.count());
    stepsLeft = (long) STEPS_FOR_A_CHARACTER * outer.characters().length();
  }

  public static boolean holds(Sentences outer, Sentences inner) {
    return outer.characters().length() >= inner.characters().length()
        && new TextCover(outer, inner).search();
  }

  /**
   * The first words of {@code inner} that {@code outer} lacks, on one line. If it lacks none, they
   * are the first sentence that it words or places differently. Empty if it covers {@code inner}.
   */
  public static String lostWords(byte[] outer, byte[] inner) {
    if (Arrays.equals(outer, inner)) {
      return "";
    }
    TextCover cover = new TextCover(Sentences.of(outer), Sentences.of(inner));
    if (cover.search()) {
      return "";
    }
    List<String> lacked = new ArrayList<>();
    String replaced = "";
    for (Segment each : WordDiff.of(new String(outer, UTF_8), new String(inner, UTF_8))) {
      if (each.op() == Segment.Op.ADDED
          && lacked.size() < MOST_LOST_WORDS
          && !compared(each.text()).isEmpty()
          && !compared(each.text()).equals(compared(replaced))) {
        lacked.add(each.text());
      }
      replaced = each.op() == Segment.Op.REMOVED ? each.text() : "";
    }
    return shortened(
        lacked.isEmpty()
            ? cover.inner.written(inner).get(cover.furthest)
            : String.join(" … ", lacked));
  }

  /**
   * The same for source code, where an added line can change what the others do. Only the same code
   * covers it, and what is lost is its first line that differs.
   */
  public static String lostCode(byte[] outer, byte[] inner) {
    List<String> outerLines = codeLines(outer);
    List<String> innerLines = codeLines(inner);
    int line = Arrays.mismatch(outerLines.toArray(), innerLines.toArray());
    return line < 0 || innerLines.isEmpty()
        ? ""
        : shortened(innerLines.get(Math.min(line, innerLines.size() - 1)));
  }

  private static List<String> codeLines(byte[] text) {
    CodeText code = new CodeText(false);
    code.read(text);
    return new String(code.bytes(), 0, code.length(), UTF_8).lines().toList();
  }

  private static String compared(String text) {
    return Sentences.of(text.getBytes(UTF_8)).characters();
  }

  private static String shortened(String words) {
    String line = words.replaceAll("(?U)\\s+", " ").strip();
    int end = 0;
    for (int count = 0; count < MOST_LOST_WORDS && end >= 0; count++) {
      end = line.indexOf(' ', end + 1);
    }
    end = Math.min(end < 0 ? line.length() : end, MOST_LOST_CHARACTERS);
    if (end == line.length()) {
      return line;
    }
    return line.substring(0, Character.isLowSurrogate(line.charAt(end)) ? end - 1 : end) + " …";
  }

  private boolean search() {
    Deque<Attempt> open = new ArrayDeque<>();
    boolean done = arrive(0, 0, open);
    while (!done && !open.isEmpty() && stepsLeft > 0) {
      Attempt attempt = open.pop();
      if (attempt.outer < attempt.outerEnd && hasRoom(attempt)) {
        open.push(new Attempt(attempt.inner, attempt.outer + 1, attempt.outerEnd));
        done = tryStretch(attempt.inner, attempt.outer, open);
      } else if (attempt.inner == furthest && standsNowhere(furthest)) {
        return false;
      }
    }
    return done;
  }

  /** Notes that all before an inner sentence has its place. Returns whether that is the whole. */
  private boolean arrive(int sentence, int outerSentence, Deque<Attempt> open) {
    furthest = Math.max(furthest, sentence);
    if (sentence < inner.count() && outerSentence < soughtFrom[sentence]) {
      open.push(new Attempt(sentence, outerSentence, soughtFrom[sentence]));
      soughtFrom[sentence] = outerSentence;
    }
    return sentence == inner.count();
  }

  private boolean hasRoom(Attempt attempt) {
    return outer.characters().length() - outer.start(attempt.outer)
        >= inner.characters().length() - inner.start(attempt.inner);
  }

  /** Follows both texts to the first place where a sentence ends in both. */
  private boolean tryStretch(int innerFirst, int outerFirst, Deque<Attempt> open) {
    int innerFrom = inner.start(innerFirst);
    int outerFrom = outer.start(outerFirst);
    int innerEnd = innerFirst + 1;
    int outerEnd = outerFirst + 1;
    int agreed = 0;
    while (innerEnd <= inner.count() && outerEnd <= outer.count()) {
      int innerLength = inner.start(innerEnd) - innerFrom;
      int outerLength = outer.start(outerEnd) - outerFrom;
      // The last character is compared again, so that the space after it is too.
      int from = Math.max(0, agreed - 1);
      agreed = Math.min(innerLength, outerLength);
      stepsLeft--;
      if (!inner.agrees(innerFrom + from, outer, outerFrom + from, agreed - from)) {
        return false;
      } else if (innerLength == outerLength) {
        return arrive(innerEnd, outerEnd, open);
      }
      innerEnd += innerLength == agreed ? 1 : 0;
      outerEnd += outerLength == agreed ? 1 : 0;
    }
    return false;
  }

  /** The usual reason for failure, which no other choice of earlier stretches can mend. */
  private boolean standsNowhere(int sentence) {
    stepsLeft -= outer.characters().length();
    return !outer
        .characters()
        .contains(inner.characters().substring(inner.start(sentence), inner.start(sentence + 1)));
  }
}

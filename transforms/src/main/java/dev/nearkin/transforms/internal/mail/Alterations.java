package dev.nearkin.transforms.internal.mail;

import dev.nearkin.transforms.internal.mail.Wording.Break;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the words that a reply quotes otherwise than they were sent. It follows both texts while
 * they agree, and looks at each short gap. Leaving out or adding whole sentences or lines is
 * trimming or answering, and no alteration. This only words a report: an email that is quoted with
 * any difference is not covered, whether or not that is found here.
 */
public final class Alterations {
  private static final int MOST_SHOWN = 3;
  private static final int MOST_CHARACTERS = 200;

  /** So many words in a row show that the texts agree. */
  private static final int RUN = 3;

  private static final int LONGEST_GAP = 16;

  private final Wording sent;

  /** Where each run of the sent words first stands. */
  private final Int2IntOpenHashMap runs = new Int2IntOpenHashMap();

  /** A place in both texts. */
  private record Place(int sent, int quoted) {
    Place plus(int sentWords, int quotedWords) {
      return new Place(sent + sentWords, quoted + quotedWords);
    }
  }

  /** For the replies to an email with this body. */
  public Alterations(String body) {
    sent = new Wording(new Quotations(body).paragraphs());
    for (int at = 0; at + RUN <= sent.size(); at++) {
      runs.putIfAbsent(run(sent, at), at);
    }
  }

  /**
   * The first places, as in {@code pay [-500-]{+900+} now}. It is empty if there is none.
   *
   * @param level how deeply the reply quotes this email, if it does
   */
  public String in(String reply, int level) {
    List<Quotations.Paragraph> all = new Quotations(reply).paragraphs();
    Wording quoted = new Wording(all.stream().filter(each -> each.level() >= level).toList());
    return new Comparison(quoted, all).places();
  }

  private static int run(Wording text, int at) {
    int hash = 0;
    for (int i = at; i < at + RUN; i++) {
      hash = hash * 1_000_003 + text.key(i).hashCode();
    }
    return hash;
  }

  private final class Comparison {
    /** Each costs a search of both texts. */
    private static final int MOST_GAPS_TESTED = 32;

    private final Wording quoted;
    private final List<Quotations.Paragraph> reply;
    private final List<String> places = new ArrayList<>();
    private @Nullable String replyKeys;
    private int tested;

    Comparison(Wording quoted, List<Quotations.Paragraph> reply) {
      this.quoted = quoted;
      this.reply = reply;
    }

    String places() {
      if (sent.size() == quoted.size() && sent.size() < 2 * RUN) {
        // Too short for runs, as in "Approved."
        report(new Place(0, 0), new Place(sent.size(), sent.size()));
        return String.join("", places);
      }
      for (int at = 0; at + RUN <= quoted.size() && places.size() < MOST_SHOWN; ) {
        Place start = new Place(runs.getOrDefault(run(quoted, at), sent.size()), at);
        if (agreeing(start) < RUN) {
          at++;
        } else {
          reportOpening(start);
          at = follow(start).quoted;
        }
      }
      return String.join(" … ", places);
    }

    /** The words between the start of a sentence and the first run that agrees. */
    private void reportOpening(Place run) {
      Place start = run;
      while (!sent.hasBreak(start.sent, Break.LINE_OR_SENTENCE)) {
        start = start.plus(-1, 0);
      }
      while (!quoted.hasBreak(start.quoted, Break.LINE_OR_SENTENCE)) {
        start = start.plus(0, -1);
      }
      if (run.sent - start.sent <= RUN
          && run.quoted - start.quoted <= RUN
          && quoted.hasBreak(start.quoted, Break.PARAGRAPH)) {
        report(start, run);
      }
    }

    /** Returns where the texts part. */
    private Place follow(Place start) {
      for (Place at = start; ; ) {
        int same = agreeing(at);
        Place from = at.plus(same, same);
        Place to = nextRun(from);
        if (to == null) {
          reportEnding(from);
          return from;
        }
        report(from, to);
        at = to;
      }
    }

    private @Nullable Place nextRun(Place from) {
      for (int words = 1; words <= LONGEST_GAP; words++) {
        for (int added = 0; added <= words; added++) {
          Place to = from.plus(words - added, added);
          if (agreeing(to, RUN) == RUN) {
            return to;
          }
        }
      }
      return null;
    }

    /** The words between the last run that agrees and the end of a quoted paragraph. */
    private void reportEnding(Place from) {
      Place to = from;
      while (!sent.hasBreak(to.sent, Break.LINE_OR_SENTENCE)) {
        to = to.plus(1, 0);
      }
      while (!quoted.hasBreak(to.quoted, Break.LINE_OR_SENTENCE)) {
        to = to.plus(0, 1);
      }
      if (to.sent - from.sent <= LONGEST_GAP && to.quoted - from.quoted <= RUN) {
        report(from, to);
      }
    }

    private int agreeing(Place at) {
      return agreeing(at, Integer.MAX_VALUE);
    }

    private int agreeing(Place at, int most) {
      int limit = Math.min(most, Math.min(sent.size() - at.sent, quoted.size() - at.quoted));
      int same = 0;
      while (same < limit && sent.key(at.sent + same).equals(quoted.key(at.quoted + same))) {
        same++;
      }
      return same;
    }

    private void report(Place start, Place end) {
      int same = agreeing(start, Math.min(end.sent - start.sent, end.quoted - start.quoted));
      Place from = start.plus(same, same);
      Place to = end;
      while (to.sent > from.sent && to.quoted > from.quoted && agreeing(to.plus(-1, -1), 1) == 1) {
        to = to.plus(-1, -1);
      }
      String removed = sent.keys(from.sent, to.sent);
      String added = quoted.keys(from.quoted, to.quoted);
      if (places.size() == MOST_SHOWN
          || removed.equals(added)
          || (added.isEmpty() && isWhole(sent, from.sent, to.sent))
          || (removed.isEmpty() && isWhole(quoted, from.quoted, to.quoted))
          || tested++ >= MOST_GAPS_TESTED) {
        return;
      }
      int before = Math.max(0, from.sent - RUN);
      int after = Math.min(sent.size(), to.sent + RUN);
      if (replyKeys == null) {
        Wording whole = new Wording(reply);
        replyKeys = whole.keys(0, whole.size());
      }
      String asQuoted = sent.keys(before, from.sent) + added + sent.keys(to.sent, after);
      // Otherwise two similar places have been mistaken for each other.
      boolean atAnEnd = removed.isEmpty() && (from.sent == 0 || from.sent == sent.size());
      if ((atAnEnd || !replyKeys.contains(sent.keys(before, after)))
          && (added.isEmpty() || !sent.keys(0, sent.size()).contains(asQuoted))) {
        String place =
            String.join(
                    " ",
                    sent.written(before, from.sent),
                    marked("[-", sent.written(from.sent, to.sent), "-]")
                        + marked("{+", quoted.written(from.quoted, to.quoted), "+}"),
                    sent.written(to.sent, after))
                .strip();
        places.add(shortened(place));
      }
    }
  }

  private static boolean isWhole(Wording text, int from, int to) {
    return text.hasBreak(from, Break.LINE_OR_SENTENCE) && text.hasBreak(to, Break.LINE_OR_SENTENCE);
  }

  private static String marked(String open, String words, String close) {
    return words.isEmpty() ? "" : open + words + close;
  }

  private static String shortened(String text) {
    return text.codePointCount(0, text.length()) <= MOST_CHARACTERS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MOST_CHARACTERS)) + "…";
  }
}

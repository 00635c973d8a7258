package dev.nearkin.cli.output;

import dev.nearkin.transforms.internal.text.Segment;
import java.util.List;

/** A word diff as plain text, with {@code [-removed-]} and <code>{+added+}</code> words. */
public final class DiffText {
  private static final int CONTEXT = 60;
  private static final int LONGEST_CHANGE = 300;
  private static final int MOST_CHANGES = 60;
  private static final int LONGEST_WORD = 20;

  private DiffText() {}

  /** Both texts in full. */
  public static String whole(List<Segment> diff) {
    StringBuilder text = new StringBuilder();
    diff.forEach(segment -> mark(segment.op(), segment.text().replace("\r\n", "\n"), text));
    return Printable.lines(text.toString().strip());
  }

  /** The first changes with a few words around them. Each gap starts a new line. */
  public static String excerpts(List<Segment> diff) {
    StringBuilder text = new StringBuilder();
    int changes = 0;
    for (int i = 0; i < diff.size(); i++) {
      Segment segment = diff.get(i);
      String words = segment.text().replaceAll("[\\s\\p{Z}]+", " ");
      if (segment.op() == Segment.Op.SAME) {
        int head = i == 0 ? 0 : CONTEXT;
        int tail = i == diff.size() - 1 ? 0 : CONTEXT;
        text.append(shorten(words, head, tail, head == 0 || tail == 0 ? " ... " : " ...\n... "));
      } else if (++changes > MOST_CHANGES) {
        long more = diff.stream().skip(i).filter(each -> each.op() != Segment.Op.SAME).count();
        text.append(
            "\nThere are more differences: "
                + Figures.count(more)
                + ". To see them all, add --full.");
        break;
      } else {
        mark(segment.op(), shorten(words, LONGEST_CHANGE, CONTEXT, " ... "), text);
      }
    }
    return Printable.lines(text.toString().strip());
  }

  private static void mark(Segment.Op op, String words, StringBuilder text) {
    String content = words.stripLeading();
    if (op == Segment.Op.SAME || content.isEmpty()) {
      text.append(words);
      return;
    }
    text.append(words, 0, words.length() - content.length());
    text.append(
        switch (op) {
          case REMOVED -> "[-" + content + "-]";
          case MOVED_OUT -> "[<" + content + "<]";
          case MOVED_IN -> "{>" + content + ">}";
          default -> "{+" + content + "+}";
        });
  }

  private static String shorten(String words, int head, int tail, String gap) {
    if (words.length() <= head + tail + 2 * LONGEST_WORD) {
      return words;
    }
    return (head == 0 ? "" : words.substring(0, cut(words, head)))
        + gap
        + (tail == 0 ? "" : words.substring(cut(words, words.length() - tail)).stripLeading());
  }

  /** A place at or before {@code at}: between words if one ends nearby, else between characters. */
  private static int cut(String words, int at) {
    int space = words.lastIndexOf(' ', at);
    if (space >= 0 && at - space <= LONGEST_WORD) {
      return space;
    }
    return Character.isLowSurrogate(words.charAt(at)) ? at - 1 : at;
  }
}

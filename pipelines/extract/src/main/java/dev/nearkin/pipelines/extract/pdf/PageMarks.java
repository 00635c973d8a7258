package dev.nearkin.pipelines.extract.pdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.read.natives.ExtrasBuilder;
import dev.nearkin.transforms.standin.ExtraKind;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Makes extras of what one page shows beyond its text. The first marks are an extra each, so that a
 * page with one more, such as a signature, still has them all. The rest are one extra for each
 * kind.
 */
final class PageMarks {
  private static final int MOST_APART = 64;
  private static final int LONGEST_UNDIGESTED = 1 << 16;

  /** As many as a court's header and a Bates number have together. */
  private static final int MOST_LETTERS_STAMPED = 200;

  private record Letter(String text, Rectangle2D box) {}

  private final ExtrasBuilder extras;
  private final String page;
  private final Map<ExtraKind, StringBuilder> joined = new EnumMap<>(ExtraKind.class);
  private final List<Letter> letters = new ArrayList<>();

  private int count;
  private boolean painted;
  private double pictureArea;
  private boolean hasHiddenText;

  PageMarks(ExtrasBuilder extras, int page) {
    this.extras = extras;
    this.page = "page " + page;
  }

  /** Adds a mark that lies over those before it. */
  void add(ExtraKind kind, String mark) {
    painted |= kind == ExtraKind.PICTURE || kind == ExtraKind.DRAWING;
    if (++count <= MOST_APART) {
      extras.add(kind, page, "#" + count, mark);
    } else {
      join(kind, mark + "\n");
    }
  }

  /** Adds a mark whose order among the others does not matter. */
  void addOnce(ExtraKind kind, String mark) {
    extras.add(kind, page, mark);
  }

  /** Adds to the page's one extra of this kind. */
  void join(ExtraKind kind, String part) {
    StringBuilder all = joined.computeIfAbsent(kind, unused -> new StringBuilder()).append(part);
    if (all.length() > LONGEST_UNDIGESTED) {
      all.replace(0, all.length(), extras.digest(all.toString().getBytes(UTF_8)));
    }
  }

  void addLetter(String text, Rectangle2D box) {
    letters.add(new Letter(text, box));
  }

  /**
   * Notes that the next mark may hide or strike text. A page with such a mark cannot stand in for
   * one without it, although it has all its text.
   */
  void obscure() {
    join(ExtraKind.MARKED_TEXT, "#" + count);
  }

  int letterCount() {
    return letters.size();
  }

  /** The text that a mark in this area would cover. On a crowded page, how much came before. */
  String textUnder(Rectangle2D area) {
    if (count >= MOST_APART && painted) {
      return Integer.toString(letters.size());
    }
    StringBuilder text = new StringBuilder();
    for (Letter letter : letters) {
      if (letter.box().intersects(area)) {
        text.append(letter.text());
      }
    }
    return text.toString();
  }

  /** Whether the page has a picture or a drawing so far. */
  boolean isPainted() {
    return painted;
  }

  void addPictureArea(Rectangle2D area) {
    pictureArea += area.getWidth() * area.getHeight();
  }

  /** Notes text that is invisible or under a picture, as that of an earlier OCR is. */
  void noteHiddenText() {
    hasHiddenText = true;
  }

  /** Whether the page shows something but has no text, or is a picture with a stamp on it. */
  boolean isScan(double pageArea) {
    boolean stamped =
        pictureArea >= pageArea / 2 && letters.size() <= MOST_LETTERS_STAMPED && !hasHiddenText;
    return painted && (letters.isEmpty() || stamped);
  }

  void finish() {
    joined.forEach((kind, all) -> extras.add(kind, page, "rest", all.toString()));
  }
}

package dev.nearkin.pipelines.extract.pdf;

import java.util.List;

/**
 * The text of one page.
 *
 * @param recognised what OCR found beneath its lines
 * @param lines in the order in which they are drawn; {@link RepeatedLines} changes the list
 * @param comments the text of its annotations
 */
record PdfPage(String recognised, List<Line> lines, String comments) {
  /**
   * One line, measured in points.
   *
   * @param top how far its baseline is from the top of the page
   * @param bottom how far it is from the bottom
   * @param size that of its font
   */
  record Line(String text, float top, float bottom, float size, boolean endsParagraph) {
    boolean isInUpperHalf() {
      return top < bottom;
    }

    float fromEdge() {
      return Math.min(top, bottom);
    }
  }
}

package dev.nearkin.pipelines.extract.pdf;

import dev.nearkin.transforms.standin.ExtraKind;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.graphics.state.PDGraphicsState;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;
import org.jspecify.annotations.Nullable;

/**
 * Marks the glyphs of a page that its text misrepresents: signs, watermarks, and those that are
 * hidden or coloured.
 */
final class GlyphMarks {
  /** In points. */
  private static final int SMALLEST_WATERMARK = 36;

  /** The glyphs of one size. */
  private static final class Sized {
    final StringBuilder coloured = new StringBuilder();
    int count;
  }

  private final NavigableMap<Integer, Sized> sizes = new TreeMap<>();
  private final FontSigns signs;
  private final ObjectDigests digests;
  private final PageMarks marks;
  private final PagePaint paint;

  private final IdentityHashMap<Path2D, Rectangle2D> clipBounds = new IdentityHashMap<>();
  private final Rectangle2D unclipped = new Rectangle2D.Float();
  private PaintColor ink = PaintColor.BLACK;
  private @Nullable Sized alike;
  private boolean pale;
  private boolean watermark;
  private boolean white;
  private boolean hiding;

  GlyphMarks(FontSigns signs, ObjectDigests digests, PageMarks marks, PagePaint paint) {
    this.signs = signs;
    this.digests = digests;
    this.marks = marks;
    this.paint = paint;
  }

  /** Takes the state in which the next glyphs are drawn. */
  void startString(PDGraphicsState graphics) {
    RenderingMode mode = graphics.getTextState().getRenderingMode();
    alike = null;
    ink = mode.isFill() ? paint.fill() : paint.stroke();
    pale = !ink.isDark() || !mode.isFill() || graphics.getNonStrokeAlphaConstant() < 1;
    white =
        (!mode.isFill() || paint.fill().isWhite() || graphics.getNonStrokeAlphaConstant() == 0)
            && (!mode.isStroke() || paint.stroke().isWhite() || graphics.getAlphaConstant() == 0);
    List<Path2D> clips = graphics.getCurrentClippingPaths();
    for (int at = 0; at < clips.size(); at++) {
      Rectangle2D bounds = clipBounds.computeIfAbsent(clips.get(at), Path2D::getBounds2D);
      Rectangle2D.intersect(at == 0 ? bounds : unclipped, bounds, unclipped);
    }
  }

  /**
   * Takes the next glyph.
   *
   * @param width in font sizes
   * @param extracted null if it is not in the text
   */
  void add(Matrix place, PDFont font, int code, float width, @Nullable TextPosition extracted) {
    boolean sign = signs.isSign(font, code);
    String text = extracted == null ? "?" : extracted.getUnicode();
    if (!sign && text.isBlank()) {
      return;
    }
    // The middle of the glyph, which the rules around a row of text do not touch.
    Rectangle2D box = new Rectangle2D.Float();
    float x = place.getTranslateX() + 0.1f * width * place.getScaleX() + 0.05f * place.getShearX();
    float y = place.getTranslateY() + 0.1f * width * place.getShearY() + 0.05f * place.getScaleY();
    float along = 0.8f * width + 0.01f;
    box.setFrameFromDiagonal(
        x,
        y,
        x + along * place.getScaleX() + 0.55f * place.getShearX(),
        y + along * place.getShearY() + 0.55f * place.getScaleY());
    marks.addLetter(text, box);
    if (sign) {
      String shown = digests.of(font.getCOSObject()) + " " + code;
      marks.add(ExtraKind.SYMBOL, shown + PagePaint.describe(box));
    }
    boolean hidden = white || !unclipped.intersects(box);
    if (hidden) {
      marks.noteHiddenText();
      marks.join(ExtraKind.MARKED_TEXT, (hiding ? "" : "\n" + PagePaint.describe(box)) + text);
    }
    hiding = hidden;
    if (alike == null) {
      int size = Math.round(place.getScalingFactorY());
      boolean slanted =
          Math.min(Math.abs(place.getScaleX()), Math.abs(place.getShearY())) > 0.1f * size;
      watermark = slanted || (pale && size >= SMALLEST_WATERMARK);
      alike = sizes.computeIfAbsent(size, unused -> new Sized());
    }
    alike.count++;
    if (!hidden && watermark) {
      marks.join(ExtraKind.MARKED_TEXT, text);
    } else if (!hidden && ink.hasHue()) {
      alike.coloured.append(marks.letterCount()).append(ink.components());
    }
  }

  /** The colour of headings, which are larger than most of the page's text, is layout. */
  void finish() {
    int body =
        sizes.entrySet().stream()
            .max(Comparator.comparingInt(each -> each.getValue().count))
            .map(Map.Entry::getKey)
            .orElse(0);
    for (Sized each : sizes.headMap(body, true).values()) {
      if (!each.coloured.isEmpty()) {
        marks.join(ExtraKind.MARKED_TEXT, each.coloured.toString());
      }
    }
  }
}

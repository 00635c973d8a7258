package dev.nearkin.pipelines.extract.pdf;

import dev.nearkin.transforms.standin.ExtraKind;
import java.awt.Shape;
import java.awt.geom.GeneralPath;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.pdfbox.contentstream.PDFStreamEngine;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.pdmodel.graphics.blend.BlendMode;
import org.apache.pdfbox.pdmodel.graphics.state.PDGraphicsState;
import org.apache.pdfbox.util.Matrix;
import org.jspecify.annotations.Nullable;

/**
 * Follows the operators that paint a page, and describes each mark that they leave by its place on
 * the page, so that it does not matter how the content is divided into streams and forms.
 */
final class PagePaint {
  /** The highest that a stroke can be and still be a line through a row of text. */
  private static final int HIGHEST_STRIKE = 20;

  private static final int THICKEST_RULE = 4;

  private record Colors(PaintColor fill, PaintColor stroke) {}

  /** The state outside a form, which its content cannot change. */
  static final class Saved {
    private Colors colors = new Colors(PaintColor.BLACK, PaintColor.BLACK);
    private final Deque<Colors> earlier = new ArrayDeque<>();
  }

  private final PDFStreamEngine engine;
  private final ObjectDigests digests;
  private final PageMarks marks;
  private final GeneralPath path = new GeneralPath();
  private Saved state = new Saved();
  private boolean clips;
  private boolean hasLayers;

  PagePaint(PDFStreamEngine engine, ObjectDigests digests, PageMarks marks) {
    this.engine = engine;
    this.digests = digests;
    this.marks = marks;
  }

  Saved enterForm() {
    Saved outside = state;
    state = new Saved();
    state.colors = outside.colors;
    return outside;
  }

  void leaveForm(Saved outside) {
    state = outside;
  }

  /** Throws a RuntimeException if the operands do not suit the operator. */
  void accept(Operator operator, List<COSBase> operands) {
    String name = operator.getName();
    Colors colors = state.colors;
    switch (name) {
      case "q" -> state.earlier.push(colors);
      case "Q" -> state.colors = state.earlier.isEmpty() ? colors : state.earlier.pop();
      case "g", "rg", "k", "cs", "sc", "scn" ->
          state.colors = new Colors(color(name, operands, colors.fill()), colors.stroke());
      case "G", "RG", "K", "CS", "SC", "SCN" ->
          state.colors = new Colors(colors.fill(), color(name, operands, colors.stroke()));
      case "m", "l", "c", "v", "y", "h", "re" -> extendPath(name, operands);
      case "W", "W*" -> clips = true;
      case "n" -> endPath();
      case "f", "F", "f*" -> paintPath(name, true, false);
      case "S", "s" -> paintPath(name, false, true);
      case "B", "B*", "b", "b*" -> paintPath(name, true, true);
      case "sh" ->
          paintArea(ExtraKind.DRAWING, digests.of(resource(COSName.SHADING, operands.get(0))));
      case "BI" -> paintInlineImage(operator);
      case "Do" -> paintObject((COSDictionary) resource(COSName.XOBJECT, operands.get(0)));
      case "BDC" -> {
        if (COSName.OC.equals(operands.get(0))) {
          markLayer(resource(COSName.PROPERTIES, operands.get(1)));
        }
      }
      case "EMC" -> {
        if (hasLayers) {
          markLayer(null);
        }
      }
      default -> {}
    }
  }

  PaintColor fill() {
    return state.colors.fill();
  }

  PaintColor stroke() {
    return state.colors.stroke();
  }

  private PaintColor color(String operator, List<COSBase> operands, PaintColor before) {
    COSBase last = operands.get(operands.size() - 1);
    if (operator.equalsIgnoreCase("cs")) {
      return PaintColor.of(resource(COSName.COLORSPACE, last), List.of(), null);
    } else if (operator.regionMatches(true, 0, "sc", 0, 2)) {
      COSBase pattern = last instanceof COSName ? resource(COSName.PATTERN, last) : null;
      return PaintColor.of(before.space(), operands, pattern);
    }
    return PaintColor.of(null, operands, null);
  }

  /** The resource of this name, or else the operand itself. */
  private COSBase resource(COSName kind, COSBase operand) {
    COSDictionary all = engine.getResources().getCOSObject().getCOSDictionary(kind);
    COSBase found =
        all != null && operand instanceof COSName name ? all.getDictionaryObject(name) : null;
    return found == null ? operand : found;
  }

  private void extendPath(String operator, List<COSBase> operands) {
    float[] p = new float[operands.size()];
    for (int at = 0; at < p.length; at++) {
      p[at] = ((COSNumber) operands.get(at)).floatValue();
    }
    switch (operator) {
      case "m" -> path.moveTo(p[0], p[1]);
      case "l" -> path.lineTo(p[0], p[1]);
      case "c" -> path.curveTo(p[0], p[1], p[2], p[3], p[4], p[5]);
      case "y" -> path.curveTo(p[0], p[1], p[2], p[3], p[2], p[3]);
      case "v" -> {
        double x = path.getCurrentPoint().getX();
        path.curveTo(x, path.getCurrentPoint().getY(), p[0], p[1], p[2], p[3]);
      }
      case "re" -> {
        path.moveTo(p[0], p[1]);
        path.lineTo(p[0] + p[2], p[1]);
        path.lineTo(p[0] + p[2], p[1] + p[3]);
        path.lineTo(p[0], p[1] + p[3]);
        path.closePath();
      }
      default -> {
        if (path.getCurrentPoint() != null) {
          path.closePath();
        }
      }
    }
  }

  private void paintPath(String operator, boolean fills, boolean strokes) {
    if (path.getCurrentPoint() != null) {
      PDGraphicsState graphics = engine.getGraphicsState();
      Shape shape = onPage(path);
      float scale = graphics.getCurrentTransformationMatrix().getScalingFactorX();
      float width = strokes ? Math.abs(graphics.getLineWidth() * scale) : 0;
      Rectangle2D area = shape.getBounds2D();
      double reach = Math.max(width / 2, 0.01);
      area.add(area.getMinX() - reach, area.getMinY() - reach);
      area.add(area.getMaxX() + reach, area.getMaxY() + reach);
      PaintColor fill = fill();
      PaintColor stroke = stroke();
      boolean white = (!fills || fill.isWhite()) && (!strokes || stroke.isWhite());
      String under =
          fills || white || area.getHeight() < HIGHEST_STRIKE ? marks.textUnder(area) : "";
      // A black box hides text that is drawn later, or stands for text that was taken out.
      boolean blackBox =
          fills && fill.isDark() && Math.min(area.getWidth(), area.getHeight()) > THICKEST_RULE;
      if (!under.isEmpty() || blackBox) {
        marks.obscure();
      }
      // White on blank paper cannot be seen.
      if (!white || marks.isPainted() || !under.isEmpty() || isBlended()) {
        String filled = fills ? fill.describe(digests) : "";
        String stroked =
            strokes
                ? stroke.describe(digests)
                    + Math.round(width * 10)
                    + Arrays.toString(graphics.getLineDashPattern().getDashArray())
                : "";
        marks.add(
            ExtraKind.DRAWING,
            String.join("|", operator, describe(shape), filled, stroked, effects(area), under));
      }
    }
    endPath();
  }

  private void endPath() {
    if (clips && path.getCurrentPoint() != null) {
      engine.getGraphicsState().intersectClippingPath(new GeneralPath(onPage(path)));
    }
    clips = false;
    path.reset();
  }

  private void paintInlineImage(Operator operator) {
    COSDictionary settings = operator.getImageParameters();
    COSBase space = settings.getDictionaryObject(COSName.CS, COSName.COLORSPACE);
    paintArea(
        ExtraKind.PICTURE,
        digests.of(settings)
            + (space == null ? "" : digests.of(resource(COSName.COLORSPACE, space)))
            + (settings.getBoolean(COSName.IM, COSName.IMAGE_MASK, false) ? maskColor() : "")
            + HexFormat.of().formatHex(operator.getImageData()));
  }

  /** A form's content comes by itself. */
  private void paintObject(COSDictionary object) {
    if (!COSName.FORM.equals(object.getCOSName(COSName.SUBTYPE))) {
      boolean mask = object.getBoolean(COSName.IMAGE_MASK, false);
      paintArea(ExtraKind.PICTURE, digests.of(object) + (mask ? maskColor() : ""));
    } else if (object.containsKey(COSName.OC)) {
      markLayer(object);
    } else if (isBlended() || engine.getGraphicsState().getNonStrokeAlphaConstant() < 1) {
      paintArea(ExtraKind.DRAWING, "group");
    }
  }

  private String maskColor() {
    return state.colors.fill().describe(digests);
  }

  /** Adds a picture, which fills the unit square, or a shading, which fills what is not clipped. */
  private void paintArea(ExtraKind kind, String content) {
    Shape square = onPage(new Rectangle2D.Float(0, 0, 1, 1));
    Rectangle2D area = kind == ExtraKind.PICTURE ? square.getBounds2D() : null;
    List<Path2D> outlines = engine.getGraphicsState().getCurrentClippingPaths();
    Rectangle2D reach = area != null ? area : outlines.get(outlines.size() - 1).getBounds2D();
    if (!marks.textUnder(reach).isEmpty()) {
      marks.obscure();
      marks.noteHiddenText();
    }
    if (area != null) {
      marks.addPictureArea(area);
    }
    marks.add(kind, content + describe(square) + effects(area));
  }

  private void markLayer(@Nullable COSBase layer) {
    hasLayers = true;
    marks.add(ExtraKind.LAYER, digests.of(layer) + " " + marks.letterCount());
  }

  private boolean isBlended() {
    PDGraphicsState graphics = engine.getGraphicsState();
    return graphics.getBlendMode() != BlendMode.NORMAL || graphics.getSoftMask() != null;
  }

  /** What changes the look of a mark in this area: transparency, and each clip that cuts it. */
  private String effects(@Nullable Rectangle2D area) {
    PDGraphicsState graphics = engine.getGraphicsState();
    StringBuilder effects = new StringBuilder();
    effects.append(Math.round(100 * graphics.getAlphaConstant())).append(' ');
    effects.append(Math.round(100 * graphics.getNonStrokeAlphaConstant()));
    effects.append(graphics.getBlendMode().getCOSName().getName());
    if (graphics.getSoftMask() != null) {
      effects.append(digests.of(graphics.getSoftMask().getCOSObject()));
    }
    Set<String> cuts = new LinkedHashSet<>();
    for (Path2D clip : graphics.getCurrentClippingPaths()) {
      if (area == null || !clip.contains(area)) {
        cuts.add(describe(clip));
      }
    }
    effects.append(cuts);
    return effects.toString();
  }

  private Shape onPage(Shape shape) {
    Matrix matrix = engine.getGraphicsState().getCurrentTransformationMatrix();
    return matrix.createAffineTransform().createTransformedShape(shape);
  }

  /** An outline, to a tenth of a point. */
  static String describe(Shape shape) {
    StringBuilder outline = new StringBuilder();
    float[] points = new float[6];
    for (PathIterator each = shape.getPathIterator(null); !each.isDone(); each.next()) {
      int kind = each.currentSegment(points);
      outline.append(';').append(kind);
      int count = kind == PathIterator.SEG_CLOSE ? 0 : 2 * Math.max(1, kind);
      for (int at = 0; at < count; at++) {
        outline.append(' ').append(Math.round(points[at] * 10));
      }
    }
    return outline.toString();
  }
}

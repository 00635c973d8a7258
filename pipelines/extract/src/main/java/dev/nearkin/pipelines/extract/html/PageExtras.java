package dev.nearkin.pipelines.extract.html;

import dev.nearkin.pipelines.read.natives.ExtrasBuilder;
import dev.nearkin.transforms.standin.ExtraKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;
import org.jsoup.select.NodeVisitor;
import org.jspecify.annotations.Nullable;

/**
 * Finds a page's extras while its text is written. Elements and attributes that are known to be
 * plain are passed over. Every other element is an extra, together with its attributes and the
 * places in the text where it starts and ends.
 */
final class PageExtras implements NodeVisitor {
  private static final Set<String> PLAIN_ELEMENTS =
      Set.of(
          ("#root html head body div span p br wbr nobr hr h1 h2 h3 h4 h5 h6 a b strong i em font"
                  + " center small big tt code kbd samp var pre cite dfn abbr time address"
                  + " blockquote ul li dl dt dd table caption colgroup col thead tbody tfoot tr td"
                  + " th section article header footer main nav aside figure figcaption form"
                  + " fieldset legend label o:p")
              .split(" "));
  private static final Pattern PLAIN_ATTRIBUTE =
      Pattern.compile(
          "lang|xml:lang|xmlns.*|dir|v?align|border|cellpadding|cellspacing|nowrap|clear|[av]?link"
              + "|target|rel|role|scope|tabindex|item(?:prop|scope|type)|aria-.*");

  /** These show nothing unless a style or a script acts on them. */
  private static final Pattern HANDLE = Pattern.compile("class|id|data-.*");

  private static final Pattern HIDES_OR_RAISES =
      Pattern.compile("(?i)display:none|visibility:|hidden=|vertical-align:su");
  private static final Pattern SPACE = Pattern.compile("\\s+");
  private static final Pattern INDENT_OR_GAP = Pattern.compile("^ |\\t| {3}");
  private static final Set<String> LIST_PARTS = Set.of("li", "ul", "ol");
  private static final Set<String> SWITCHES =
      Set.of("checked", "selected", "disabled", "hidden", "open");
  private static final Set<String> TEXT_FIELDS =
      Set.of("", "text", "number", "email", "tel", "url", "search", "date", "time");
  private static final Map<String, ExtraKind> KINDS = new HashMap<>();

  static {
    kind(ExtraKind.PICTURE, "img picture source canvas map area");
    kind(ExtraKind.OBJECT, "video audio track iframe frame frameset object embed applet param");
    kind(ExtraKind.FORM_VALUE, "input select option optgroup textarea button progress meter form");
    kind(ExtraKind.TRACKED_CHANGE, "ins");
    kind(ExtraKind.STRUCK_TEXT, "s strike del");
    kind(ExtraKind.MARKED_TEXT, "sup sub mark");
    kind(ExtraKind.LINK, "a base link meta");
    kind(ExtraKind.CELLS, "td th");
    kind(ExtraKind.SCRIPT, "script noscript template");
    kind(ExtraKind.UNREAD_TEXT, "title ol li");
  }

  private record Found(ExtraKind kind, String markup, String entered, int start, int end) {}

  /** An element that has been entered. Asking jsoup for its index would search a long table. */
  private static final class OpenElement {
    int start;
    int index;
    int children;
  }

  private final PageStyles styles;
  private final Map<String, String> files;
  private final PageText text;
  private final Deque<OpenElement> open = new ArrayDeque<>(List.of(new OpenElement()));
  private final List<Found> found = new ArrayList<>();

  /** Marked words, link targets and pictures, without their places. Each starts with its kind. */
  final Set<String> details = new HashSet<>();

  PageExtras(PageStyles styles, Map<String, String> files, PageText text) {
    this.styles = styles;
    this.files = files;
    this.text = text;
  }

  private static void kind(ExtraKind kind, String elements) {
    for (String element : elements.split(" ", -1)) {
      KINDS.put(element, kind);
    }
  }

  @Override
  public void head(Node node, int depth) {
    if (node instanceof Element) {
      OpenElement entered = new OpenElement();
      entered.start = text.position();
      entered.index = open.element().children++;
      open.push(entered);
    }
    text.head(node, depth);
  }

  @Override
  public void tail(Node node, int depth) {
    text.tail(node, depth);
    if (node instanceof Element element) {
      OpenElement left = open.pop();
      int start = left.start;
      String markup = markup(element, start, left.index);
      if (markup != null) {
        String entered = isTextField(element) ? element.attr("value").strip() : "";
        found.add(new Found(kindOf(element, markup), markup, entered, start, text.position()));
        addDetail(element, markup, start);
      }
    } else if (node instanceof Comment comment && isShownByOutlook(comment.getData())) {
      int start = text.position();
      found.add(new Found(ExtraKind.UNREAD_TEXT, oneLine(comment.getData()), "", start, start));
    }
  }

  void addTo(ExtrasBuilder extras) {
    Set<Integer> positions = new HashSet<>();
    found.forEach(each -> positions.addAll(List.of(each.start(), each.end())));
    Map<Integer, String> names = text.names(positions);
    Map<String, Integer> counts = new HashMap<>();
    for (Found each : found) {
      String place = names.get(each.start()) + " " + names.get(each.end());
      String number = "#" + counts.merge(place, 1, Integer::sum);
      extras.add(each.kind(), each.markup(), place, number);
      // This is apart from its field, so that a form that is filled in has all of the blank one.
      if (!each.entered().isEmpty()) {
        extras.add(each.kind(), each.markup(), place, number, each.entered());
      }
    }
    for (String rule : styles.rules()) {
      extras.addNext(kindOfStyle(rule), rule);
      if (kindOfStyle(rule) == ExtraKind.STRUCK_TEXT) {
        details.add(ExtraKind.STRUCK_TEXT.key() + ":" + rule);
      }
    }
  }

  private void addDetail(Element element, String markup, int start) {
    ExtraKind kind =
        kindOfStyle(markup) == ExtraKind.STRUCK_TEXT
            ? ExtraKind.STRUCK_TEXT
            : kindOf(element, markup);
    String href = element.attr("href").strip();
    String detail =
        switch (kind) {
          case STRUCK_TEXT, MARKED_TEXT -> element.text();
          case LINK -> text.isSince(start, href.replaceFirst("^mailto:", "")) ? "" : href;
          // A part of the same email is one of its attachments.
          case PICTURE -> files.containsKey(element.attr("src")) ? "" : element.attr("src");
          case DRAWING, EQUATION, OBJECT, FORM_VALUE -> markup;
          default -> "";
        };
    if (!detail.isBlank()) {
      details.add(kind.key() + ":" + SPACE.matcher(detail).replaceAll(""));
    }
  }

  /** All that counts of an element, or null if nothing does. */
  private @Nullable String markup(Element element, int start, int index) {
    String name = element.normalName();
    if (showsNothing(element)) {
      return null;
    }
    SortedMap<String, String> attributes = new TreeMap<>();
    for (Attribute attribute : element.attributes()) {
      String value = counted(element, attribute, start);
      if (value != null) {
        attributes.put(attribute.getKey(), value.length() + " " + value);
      }
    }
    String content = contentOutsideTheText(element, start, index);
    boolean plain = PLAIN_ELEMENTS.contains(name) && !styles.selects(name);
    return plain && attributes.isEmpty() && content.isEmpty() ? null : name + attributes + content;
  }

  private static boolean isTextField(Element element) {
    return element.nameIs("input") && TEXT_FIELDS.contains(element.attr("type"));
  }

  /** Metadata, and style sheets, whose rules are added apart. */
  private static boolean showsNothing(Element element) {
    return switch (element.normalName()) {
      case "meta" -> !element.attr("http-equiv").equalsIgnoreCase("refresh");
      case "link" -> !PageStyles.isLinkedSheet(element);
      case "title" -> !element.hasText();
      case "style" -> true;
      default -> false;
    };
  }

  /** What counts of an attribute's value, or null if the attribute does not. */
  private @Nullable String counted(Element element, Attribute attribute, int start) {
    String key = attribute.getKey();
    String value = attribute.getValue().strip();
    if (key.equals("style")) {
      String style = PageStyles.counted(value);
      return style.isEmpty() ? null : style;
    } else if (key.equals("value") && isTextField(element)) {
      return null;
    } else if (styles.selects(key)) {
      return value;
    } else if (HANDLE.matcher(key).matches() || (key.equals("name") && element.nameIs("a"))) {
      return styles.selectsAnything() || styles.selects(value) ? oneLine(value) : null;
    } else if (key.equals("href") && text.isSince(start, value.replaceFirst("^mailto:", ""))) {
      return null;
    } else if (value.startsWith("data:")) {
      return value.contains(";base64,") ? SPACE.matcher(value).replaceAll("") : value;
    } else if (SWITCHES.contains(key)) {
      return "";
    }
    return PLAIN_ATTRIBUTE.matcher(key).matches()
        ? null
        : files.getOrDefault(value, oneLine(value));
  }

  /**
   * A script or a title, a list item's number, that a list is within another, where a cell stands
   * in its table, or the preformatted lines that are indented or in columns.
   */
  private String contentOutsideTheText(Element element, int start, int index) {
    Element parent = element.parent();
    boolean cell = element.nameIs("td") || element.nameIs("th");
    if (parent == null) {
      return "";
    } else if (cell && parent.childrenSize() > 1) {
      boolean empty = text.position() == start && element.childrenSize() == 0;
      return empty ? "" : open.element().index + "," + index;
    } else if (element.nameIs("li") && parent.nameIs("ol")) {
      return String.valueOf(index);
    } else if (element.nameIs("ul") && LIST_PARTS.contains(parent.normalName())) {
      return "nested";
    } else if (element.nameIs("pre")) {
      return element
          .wholeText()
          .lines()
          .map(String::stripTrailing)
          .filter(INDENT_OR_GAP.asPredicate())
          .collect(Collectors.joining("\n"));
    } else if (element.nameIs("script")) {
      return (element.data() + element.wholeOwnText())
          .lines()
          .map(String::strip)
          .filter(line -> !line.isEmpty())
          .collect(Collectors.joining("\n"));
    }
    return element.nameIs("title") ? element.text() : "";
  }

  private static ExtraKind kindOf(Element element, String markup) {
    return switch (element.tag().namespace()) {
      case Parser.NamespaceSvg -> ExtraKind.DRAWING;
      case Parser.NamespaceMathml -> ExtraKind.EQUATION;
      default -> KINDS.getOrDefault(element.normalName(), kindOfStyle(markup));
    };
  }

  private static ExtraKind kindOfStyle(String markup) {
    if (markup.contains("line-through")) {
      return ExtraKind.STRUCK_TEXT;
    }
    return HIDES_OR_RAISES.matcher(markup).find() ? ExtraKind.MARKED_TEXT : ExtraKind.MARKUP;
  }

  /** A conditional comment, unless it holds Office's settings. */
  private static boolean isShownByOutlook(String comment) {
    return comment.startsWith("[if ") && comment.contains("<") && !comment.contains("<xml");
  }

  private static String oneLine(String words) {
    return SPACE.matcher(words.strip()).replaceAll(" ");
  }
}

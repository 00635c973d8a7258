package dev.nearkin.transforms.internal.text;

import java.util.ArrayList;
import java.util.List;

/**
 * What the conflict guard compares, as a list or as one hash: the numbers and words that {@link
 * FactScanner} finds, and the {@link Symbols} between them.
 */
public final class Facts {
  /**
   * Names the rules behind a hash. Hashes of different versions cannot be compared. Version 1 had
   * no ordinals, Roman or Han numerals, symbols or parentheses, and took a {@link LayoutMarks
   * layout mark} before a number for its sign. A text with none of these has the same hash in both.
   */
  public static final int VERSION = 2;

  private static final int LEFT_OUT = -1;

  private final Tokens tokens;
  private final Symbols symbols;
  private final boolean ignoreNumbers;
  private long hash;

  /** Takes a range of the folded text. */
  interface RangeConsumer {
    void accept(int start, int end);
  }

  /** For the text that {@code tokens} read last. */
  Facts(Tokens tokens, boolean ignoreNumbers) {
    this.tokens = tokens;
    this.symbols = new Symbols(tokens.folded());
    this.ignoreNumbers = ignoreNumbers;
  }

  /** The facts of a UTF-8 text. Two texts have equal values just when their hashes are equal. */
  public static List<Fact> of(byte[] text, TextRules rules) {
    Tokens tokens = Tokens.forFacts(rules.ignoreAccents());
    tokens.read(text);
    byte[] bytes = tokens.folded().bytes();
    OriginalOffsets offsets = new OriginalOffsets(text, rules.ignoreAccents());
    List<Fact> facts = new ArrayList<>();
    new Facts(tokens, rules.ignoreNumbers())
        .forEach(
            (start, end) ->
                facts.add(
                    new Fact(value(bytes, start, end), offsets.start(start), offsets.end(end))));
    return facts;
  }

  long hash() {
    hash = 0;
    forEach(this::addToHash);
    return hash;
  }

  /** A hash of one fact's value. */
  long hashOf(int start, int end) {
    hash = 0;
    addToHash(start, end);
    return hash;
  }

  void forEach(RangeConsumer out) {
    symbols.read(ignoreNumbers);
    int symbol = 0;
    FactScanner scanner = new FactScanner(tokens);
    while (scanner.next()) {
      int start = scanner.start();
      for (; symbol < symbols.count() && symbols.start(symbol) < scanner.start(); symbol++) {
        boolean prefix = scanner.isNumber() && symbols.isPrefixOf(symbol, scanner.start());
        // An ignored number takes its sign with it, but not the "==" before it.
        if (prefix && (!ignoreNumbers || symbols.endsInPlus(symbol))) {
          start = symbols.start(symbol);
        } else {
          out.accept(symbols.start(symbol), symbols.end(symbol));
        }
      }
      while (symbol < symbols.count() && symbols.start(symbol) < scanner.end()) {
        symbol++;
      }
      if (!ignoreNumbers || !scanner.isNumber()) {
        out.accept(start, scanner.end());
      }
    }
    for (; symbol < symbols.count(); symbol++) {
      out.accept(symbols.start(symbol), symbols.end(symbol));
    }
  }

  private void addToHash(int start, int end) {
    byte[] bytes = tokens.folded().bytes();
    long sum = hash;
    for (int at = start; at < end; at = bytes[at] >= 0 ? at + 1 : Utf8.next(bytes, at)) {
      int codePoint = bytes[at] > ' ' ? bytes[at] : valueAt(bytes, at);
      if (codePoint != LEFT_OUT) {
        sum = Long.rotateLeft((sum + codePoint) * Hashes.GOLDEN, 29);
      }
    }
    hash = Hashes.mix(sum);
  }

  private static String value(byte[] bytes, int start, int end) {
    StringBuilder value = new StringBuilder();
    for (int at = start; at < end; at = Utf8.next(bytes, at)) {
      int codePoint = valueAt(bytes, at);
      if (codePoint != LEFT_OUT) {
        value.appendCodePoint(codePoint);
      }
    }
    return value.toString();
  }

  /** A value has no white space, and one spelling of the minus sign and of the apostrophe. */
  private static int valueAt(byte[] bytes, int at) {
    int codePoint = Utf8.codePointAt(bytes, at);
    if (CodePointTraits.has(codePoint, CodePointTraits.SPACE)) {
      return LEFT_OUT;
    }
    if (FactVocabulary.isMinus(codePoint)) {
      return '-';
    }
    return FactVocabulary.isApostrophe(codePoint) ? '\'' : codePoint;
  }
}

package dev.nearkin.transforms.internal.text;

import java.util.Arrays;

/**
 * The operators, pictographs and Han numerals of a {@link FoldedText} that are facts, as ranges in
 * order. Each {@link #read} overwrites the last.
 *
 * <p>White space plays no part, so wrapping a line changes nothing. That leaves {@code -}, {@code
 * >} and {@code |} indistinguishable from hyphens, quoting marks and borders, and they are no facts
 * by themselves. {@code a + b} still differs from {@code a - b}, by its {@code +}.
 *
 * <p>Bullets, rules, table borders, variation selectors, skin tones, ©, ® and ° are no facts
 * either.
 */
final class Symbols {
  /** This many {@link #isRuleCharacter} in a row are a rule or a border. */
  private static final int SHORTEST_RULE = 4;

  private final FoldedText text;
  private int[] candidates = new int[0];
  private int[] bounds = new int[0];
  private int count;

  Symbols(FoldedText text) {
    this.text = text;
  }

  int count() {
    return count;
  }

  int start(int symbol) {
    return bounds[2 * symbol];
  }

  int end(int symbol) {
    return bounds[2 * symbol + 1];
  }

  boolean endsInPlus(int symbol) {
    return FactVocabulary.isPlus(text.codePointAt(text.previousVisible(end(symbol))));
  }

  /** Whether the symbol is part of the number at {@code number}, as in "+ 5" or "== 5". */
  boolean isPrefixOf(int symbol, int number) {
    int end = end(symbol);
    return end > number
        || ((endsInPlus(symbol) || text.bytes()[end - 1] == '=') && text.skipSpace(end) == number);
  }

  /** Finds the symbols, and first overwrites the text's {@link LayoutMarks} with spaces. */
  void read(boolean ignoreNumbers) {
    int found = findCandidates();
    LayoutMarks.erase(text, candidates, found);
    count = 0;
    int done = 0;
    for (int i = 0; i < found; i++) {
      int at = candidates[i];
      int c = text.codePointAt(at);
      boolean erased = c == ' ';
      if (erased || c == '>' || at < done) {
        continue;
      }
      if (isRuleCharacter(c)) {
        done = readRun(at, done);
      } else if (c < 0x80) {
        readOperator(at);
      } else if (!ignoreNumbers || !CodePointTraits.has(c, CodePointTraits.WORD)) {
        add(at, Utf8.next(text.bytes(), at));
      }
    }
  }

  private int findCandidates() {
    int found = 0;
    for (int at = text.nextWithRole(0, FoldedText.SYMBOL);
        at < text.length();
        at = text.nextWithRole(at + 1, FoldedText.SYMBOL)) {
      if (found == candidates.length) {
        candidates = Arrays.copyOf(candidates, Buffers.grown(found));
      }
      candidates[found++] = at;
    }
    return found;
  }

  /** Reads the run of rule characters around {@code at}, and returns where it ends. */
  private int readRun(int at, int floor) {
    int first = at;
    for (int before = text.previousVisible(at);
        before >= floor && isRuleCharacter(text.codePointAt(before));
        before = text.previousVisible(before)) {
      first = before;
    }
    StringBuilder run = new StringBuilder();
    int end = first;
    for (; isRuleCharacter(text.codePointAt(end)); end = text.nextVisible(end)) {
      run.appendCodePoint(text.codePointAt(end));
    }
    int next = first;
    for (int left = operatorsIn(run.toString()); left > 0; left--) {
      readOperator(next);
      next = text.nextVisible(next);
    }
    return end;
  }

  /** How many characters at the start of a run are not part of a rule. */
  private static int operatorsIn(String run) {
    if (run.length() < SHORTEST_RULE && !run.equals("===")) {
      return run.length();
    }
    // In an underlined "C++", the rule starts after the one or two characters that it lacks.
    int last = run.lastIndexOf(run.charAt(0));
    return last < 2 ? last + 1 : 0;
  }

  private static boolean isRuleCharacter(int c) {
    return c == '='
        || c == '+'
        || c == '*'
        || c == '/'
        || c == '^'
        || c == '~'
        || c == '—'
        || FactVocabulary.isMinus(c)
        || (c >= '─' && c <= '╿');
  }

  private void readOperator(int at) {
    int previous = text.previousVisible(at);
    int before = text.codePointAt(previous);
    int after = text.codePointAt(text.nextVisible(at));
    int c = text.codePointAt(at);
    boolean isFact =
        switch (c) {
          case '+', '/', '^', '<', '=' -> true;
          case '&' -> before == '&' || after == '&';
          // Elsewhere it may be a bullet, emphasis or the mark of a footnote.
          case '*' ->
              (before == ')' || isDigit(before) || isVariable(previous))
                  && (after == '(' || isDigit(after) || isVariable(text.nextVisible(at)));
          default -> false;
        };
    if (!isFact) {
      return;
    }
    int start = c == '=' && "!>-*".indexOf(before) >= 0 ? previous : at;
    if (count > 0
        && text.bytes()[end(count - 1) - 1] >= 0
        && text.skipSpace(end(count - 1)) >= start) {
      bounds[2 * count - 1] = at + 1;
    } else {
      add(start, at + 1);
    }
  }

  /** Whether a Latin letter stands alone there. */
  private boolean isVariable(int at) {
    int c = text.codePointAt(at);
    byte[] roles = text.roles();
    return c >= 'a'
        && c <= 'z'
        && (roles[at + 1] & FoldedText.RUN) == 0
        && (at == 0 || (roles[at - 1] & FoldedText.RUN) == 0);
  }

  private static boolean isDigit(int c) {
    return CodePointTraits.has(c, CodePointTraits.DIGIT);
  }

  private void add(int start, int end) {
    if (2 * count + 2 > bounds.length) {
      bounds = Arrays.copyOf(bounds, Buffers.grown(2 * count + 2));
    }
    bounds[2 * count] = start;
    bounds[2 * count++ + 1] = end;
  }
}

package dev.nearkin.transforms.internal.text;

/**
 * Steps through the numbers, check marks and words that are facts, as ranges that never overlap.
 *
 * <p>Letters that are as likely to be a word or a unit (I, L, mm, CD, mix) are a Roman numeral only
 * after a label such as "Part". V and X are one after any word, so "Henry I" conflicts with "Henry
 * V".
 */
final class FactScanner {
  private final Tokens tokens;
  private final byte[] bytes;
  private final byte[] roles;
  private final int length;
  private final NumberGrammar numbers;

  /** The next token that may be a fact, or the token count. */
  private int word;

  /** The next digit or check mark, or the text's length. */
  private int sign;

  private int start;
  private int end;
  private boolean number;

  FactScanner(Tokens tokens) {
    this.tokens = tokens;
    this.bytes = tokens.folded().bytes();
    this.roles = tokens.folded().roles();
    this.length = tokens.folded().length();
    this.numbers = new NumberGrammar(tokens.folded());
    this.word = nextWord(0);
    this.sign = nextSign(0);
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  /** Whether the fact is a number, in digits, words or Roman numerals, or an ordinal. */
  boolean isNumber() {
    return number;
  }

  /** Moves to the next fact, if there is one. */
  boolean next() {
    while (word < tokens.count() || sign < length) {
      boolean found;
      if (word < tokens.count() && tokens.start(word) < sign) {
        found = tokens.start(word) >= end && readWord(word);
        word = nextWord(word + 1);
      } else {
        found = sign >= end && readSign(sign);
        sign = nextSign(Math.max(sign + 1, end));
      }
      if (found) {
        return true;
      }
    }
    return false;
  }

  private int nextWord(int from) {
    long[] hashes = tokens.hashes();
    int count = tokens.count();
    for (int token = from; token < count; token++) {
      if (FactVocabulary.FACT_WORDS.contains(hashes[token])) {
        return token;
      }
    }
    return count;
  }

  private int nextSign(int from) {
    return tokens.folded().nextWithRole(from, FoldedText.CHECK | FoldedText.NUMBER);
  }

  private boolean readWord(int token) {
    long hash = tokens.hashes()[token];
    if (FactVocabulary.NUMERAL_WORDS.contains(hash)) {
      return acceptNumber(tokens.start(token), tokens.end(token));
    }
    if (FactVocabulary.STATEMENT_WORDS.contains(hash)) {
      return accept(tokens.start(token), tokens.end(endsInNot(token + 1) ? token + 1 : token));
    }
    if (FactVocabulary.ORDINAL_WORDS.contains(hash)) {
      return accept(tokens.start(token), tokens.end(token), true);
    }
    if (FactVocabulary.ROMAN_NUMERALS.contains(hash)) {
      return isMeantAsNumeral(token) && accept(tokens.start(token), tokens.end(token), true);
    }
    if (endsInNot(token)) {
      return accept(Math.max(end, tokens.start(token - 1)), tokens.end(token));
    }
    return bytes[tokens.start(token)] == 'l'
        && followsApostrophe(token)
        && accept(tokens.end(token - 1), tokens.end(token));
  }

  /** Letters that may be a word or a unit, such as "I", "mix" or "mm", need a label before them. */
  private boolean isMeantAsNumeral(int token) {
    int letters = tokens.end(token) - tokens.start(token);
    boolean ambiguous =
        letters == 1
            || (letters == 2 && "ivx".indexOf(bytes[tokens.start(token)]) < 0)
            || FactVocabulary.WORDS_LIKE_NUMERALS.contains(tokens.hashes()[token]);
    return !ambiguous
        || (token > 0 && FactVocabulary.NUMERAL_LABELS.contains(tokens.hashes()[token - 1]))
        || (letters == 1 && "vx".indexOf(bytes[tokens.start(token)]) >= 0 && followsAName(token));
  }

  /** Any word may be one, as in "Henry V", but not the "3" of "3 x 4" or a spaced-out letter. */
  private boolean followsAName(int token) {
    return token > 0
        && tokens.end(token - 1) - tokens.start(token - 1) > 1
        && (roles[tokens.end(token - 1) - 1] & FoldedText.NUMBER) == 0
        && tokens.folded().skipSpace(tokens.end(token - 1)) == tokens.start(token);
  }

  /** Whether the token is the last letter of "n't". */
  private boolean endsInNot(int token) {
    return token < tokens.count()
        && bytes[tokens.start(token)] == 't'
        && tokens.end(token) == tokens.start(token) + 1
        && followsApostrophe(token)
        && bytes[tokens.end(token - 1) - 1] == 'n';
  }

  private boolean followsApostrophe(int token) {
    if (token == 0) {
      return false;
    }
    int between = tokens.end(token - 1);
    return Utf8.next(bytes, between) == tokens.start(token)
        && FactVocabulary.isApostrophe(Utf8.codePointAt(bytes, between));
  }

  private boolean readSign(int at) {
    if ((roles[at] & FoldedText.NUMBER) != 0) {
      return acceptNumber(at, numbers.digitsEnd(at));
    }
    if (bytes[at] != '[') {
      return accept(at, Utf8.next(bytes, at));
    }
    int inside = tokens.folded().skipSpace(at + 1);
    int close = bytes[inside] == 'x' ? tokens.folded().skipSpace(inside + 1) : inside;
    return bytes[close] == ']' && accept(at, close + 1);
  }

  private boolean acceptNumber(int from, int to) {
    int first = numbers.prefixStart(from, end);
    int last = numbers.suffixEnd(to);
    // In accounts, parentheses are the sign of a loss.
    int open = tokens.folded().previousVisible(first);
    int close = tokens.folded().skipSpace(last);
    return open >= end && bytes[open] == '(' && bytes[close] == ')'
        ? accept(open, close + 1, true)
        : accept(first, last, true);
  }

  private boolean accept(int from, int to) {
    return accept(from, to, false);
  }

  private boolean accept(int from, int to, boolean isNumber) {
    number = isNumber;
    start = from;
    end = to;
    return true;
  }
}

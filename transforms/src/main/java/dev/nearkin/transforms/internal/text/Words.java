package dev.nearkin.transforms.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/** Lists the tokens that shingles are made of, for showing them. */
public final class Words {
  private Words() {}

  /** The tokens of a UTF-8 text. Tokens that came from one character, as in ½, share its range. */
  public static List<Word> of(byte[] text) {
    Tokens tokens = new Tokens();
    tokens.read(text);
    Origins origins = new Origins(text);
    List<Word> words = new ArrayList<>(tokens.count());
    for (int i = 0; i < tokens.count(); i++) {
      int start = tokens.start(i);
      int end = tokens.end(i);
      String token = new String(tokens.folded().bytes(), start, end - start, UTF_8);
      words.add(new Word(token, origins.start(start), origins.end(end)));
    }
    return words;
  }
}

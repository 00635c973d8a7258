package dev.nearkin.transforms.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.algorithm.Change;
import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The edits that turn one UTF-8 text into another, byte for byte.
 *
 * @param starts for each edit, the offset in the first text at which it begins; ascending
 * @param lengths how many bytes of the first text it drops
 * @param insertions what it puts in their place
 */
public record TextPatch(List<Integer> starts, List<Integer> lengths, List<String> insertions) {
  public static final TextPatch NONE = new TextPatch(List.of(), List.of(), List.of());

  /** Words are aligned without their white space, so that a reflowed text is quick too. */
  public static TextPatch between(byte[] from, byte[] to) {
    if (Arrays.equals(from, to)) {
      return NONE;
    }
    Side a = new Side(from);
    Side b = new Side(to);
    TextPatch patch = new TextPatch(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Change change : Alignment.changes(a.words, b.words)) {
      while (a.next < change.startOriginal) {
        patch.editUpToSharedWord(a, b);
      }
      a.next = change.endOriginal;
      b.next = change.endRevised;
    }
    while (a.next <= a.words.size()) {
      patch.editUpToSharedWord(a, b);
    }
    return patch;
  }

  public byte[] applyTo(byte[] from) {
    ByteArrayOutputStream to = new ByteArrayOutputStream(from.length);
    int copied = 0;
    for (int i = 0; i < starts.size(); i++) {
      to.write(from, copied, starts.get(i) - copied);
      to.writeBytes(insertions.get(i).getBytes(UTF_8));
      copied = starts.get(i) + lengths.get(i);
    }
    to.write(from, copied, from.length - copied);
    return to.toByteArray();
  }

  public void write(ByteWriter out) {
    out.writeInt(starts.size());
    for (int i = 0; i < starts.size(); i++) {
      out.writeInt(starts.get(i)).writeInt(lengths.get(i)).writeString(insertions.get(i));
    }
  }

  public static TextPatch read(ByteReader in) {
    TextPatch patch = new TextPatch(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int left = in.readInt(); left > 0; left--) {
      patch.add(in.readInt(), in.readInt(), in.readString());
    }
    return patch;
  }

  private void editUpToSharedWord(Side a, Side b) {
    int endA = a.starts.getInt(a.next);
    int endB = b.starts.getInt(b.next);
    if (!Arrays.equals(a.text, a.settled, endA, b.text, b.settled, endB)) {
      add(a.settled, endA - a.settled, new String(b.text, b.settled, endB - b.settled, UTF_8));
    }
    a.passWord();
    b.passWord();
  }

  private void add(int start, int length, String insertion) {
    starts.add(start);
    lengths.add(length);
    insertions.add(insertion);
  }

  /** A text's words, one character to a byte. Its end counts as one more word, an empty one. */
  private static final class Side {
    private final byte[] text;
    private final List<String> words = new ArrayList<>();
    private final IntArrayList starts = new IntArrayList();
    private int next;
    private int settled;

    Side(byte[] text) {
      this.text = text;
      int start = SpacedWords.skipBlanks(text, 0);
      while (start < text.length) {
        int end = SpacedWords.end(text, start);
        words.add(new String(text, start, end - start, ISO_8859_1));
        starts.add(start);
        start = SpacedWords.skipBlanks(text, end);
      }
      starts.add(text.length);
    }

    void passWord() {
      settled = starts.getInt(next) + (next < words.size() ? words.get(next).length() : 0);
      next++;
    }
  }
}

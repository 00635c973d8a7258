package dev.nearkin.pipelines.query;

import com.github.difflib.algorithm.Change;
import dev.nearkin.transforms.internal.text.Alignment;
import dev.nearkin.transforms.internal.text.Fact;
import dev.nearkin.transforms.internal.text.Facts;
import dev.nearkin.transforms.internal.text.MarkedWords;
import dev.nearkin.transforms.internal.text.Segment;
import dev.nearkin.transforms.internal.text.TextRules;
import dev.nearkin.transforms.model.Document;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;

/** Facts at one place of a text, and those that the other has instead. One side may be empty. */
public record FactChange(List<Fact> inA, List<Fact> inB) {
  /** In code points. Facts that lie further apart are changes of their own. */
  private static final int LONGEST_PLACE = 200;

  /**
   * Every change between two texts, in reading order.
   *
   * @param moved how many facts are left out, since they only moved with the words around them
   */
  public record All(List<FactChange> changes, int moved) {}

  /** Moved facts would bury an edit among them, so they are listed only if nothing else differs. */
  static All between(Document a, Document b, TextRules rules) {
    List<Fact> allA = Facts.of(a.utf8(), rules);
    List<Fact> allB = Facts.of(b.utf8(), rules);
    MarkedWords words = new MarkedWords(a.text(), b.text());
    List<Fact> restA = outside(allA, words.inFirst(Segment.Op.MOVED_OUT));
    List<FactChange> edits = between(restA, outside(allB, words.inSecond(Segment.Op.MOVED_IN)));
    return edits.isEmpty()
        ? new All(between(allA, allB), 0)
        : new All(edits, allA.size() - restA.size());
  }

  private static List<Fact> outside(List<Fact> facts, BitSet moved) {
    return facts.stream()
        .filter(
            fact -> moved.get(fact.start(), fact.end()).cardinality() < fact.end() - fact.start())
        .toList();
  }

  private static List<FactChange> between(List<Fact> allA, List<Fact> allB) {
    List<FactChange> changes = new ArrayList<>();
    for (Change change : Alignment.changes(values(allA), values(allB))) {
      List<Fact> inA = allA.subList(change.startOriginal, change.endOriginal);
      List<Fact> inB = allB.subList(change.startRevised, change.endRevised);
      // If both sides have equally many, each pair is a change of its own.
      int longest = inA.size() == inB.size() ? 0 : LONGEST_PLACE;
      Iterator<List<Fact>> placesA = places(inA, longest).iterator();
      Iterator<List<Fact>> placesB = places(inB, longest).iterator();
      while (placesA.hasNext() || placesB.hasNext()) {
        List<Fact> one = placesA.hasNext() ? placesA.next() : List.of();
        List<Fact> other = placesB.hasNext() ? placesB.next() : List.of();
        if (!values(one).equals(values(other))) {
          changes.add(new FactChange(one, other));
        }
      }
    }
    return changes;
  }

  private static List<List<Fact>> places(List<Fact> facts, int longest) {
    List<List<Fact>> places = new ArrayList<>();
    int first = 0;
    for (int end = 1; end <= facts.size(); end++) {
      if (end == facts.size() || facts.get(end).end() - facts.get(first).start() > longest) {
        places.add(facts.subList(first, end));
        first = end;
      }
    }
    return places;
  }

  private static List<String> values(List<Fact> facts) {
    return facts.stream().map(Fact::value).toList();
  }
}

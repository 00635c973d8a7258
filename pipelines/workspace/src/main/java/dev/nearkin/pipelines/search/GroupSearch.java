package dev.nearkin.pipelines.search;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.query.Member;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.StoredDocument;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Level;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/**
 * One page of the groups that have a member with all of some words, the best first.
 *
 * @param total how many such groups there are
 */
public record GroupSearch(int total, List<Found> page) {
  private static final int MOST_WORDS = 100;

  /**
   * @param hits how many of its members have the words
   * @param best the member that fits them best, which the snippet is from
   */
  public record Found(String group, int size, int hits, DocumentId best, Snippet snippet) {}

  private record GroupHits(Member best, float score, int hits) {
    GroupHits plus(GroupHits later) {
      GroupHits better = later.score > score ? later : this;
      return new GroupHits(better.best, better.score, hits + later.hits);
    }
  }

  /**
   * Searches texts, titles and ids, by their tokens. The first search after the documents have
   * changed builds the index.
   *
   * @param words what to search for; words in double quotes are a phrase
   */
  public static GroupSearch of(
      Slice slice, Level level, String words, int minSize, int offset, int limit) {
    return of(slice, level, words, member -> member.size() >= minSize, offset, limit);
  }

  /** The same, among the members that are wanted. */
  public static GroupSearch of(
      Slice slice, Level level, String words, Predicate<Member> wanted, int offset, int limit) {
    try {
      Map<String, GroupHits> groups = new LinkedHashMap<>();
      try (Member.Cursor<?> members = Member.scan(slice, level)) {
        for (Map.Entry<Long, Float> hit : hits(slice, query(slice, words)).entrySet()) {
          Member member = members.find(hit.getKey());
          if (member != null && wanted.test(member)) {
            groups.merge(member.group(), new GroupHits(member, hit.getValue(), 1), GroupHits::plus);
          }
        }
      }
      List<GroupHits> page =
          groups.values().stream()
              .sorted(Comparator.comparingDouble(group -> -group.score))
              .skip(offset)
              .limit(limit)
              .toList();
      return new GroupSearch(groups.size(), show(slice, page, words));
    } catch (IOException e) {
      throw new NearkinException(
          "The search index of %s cannot be built: %s. Free some space, and search again."
              .formatted(slice.state().workspace().root(), e.getMessage()),
          e);
    }
  }

  private static Query query(Slice slice, String words) {
    boolean ignoreAccents = slice.profile().ignoreAccents();
    List<Query> required = new ArrayList<>();
    String[] spans = words.split("[\"“”]", -1);
    for (int i = 0; i < spans.length; i++) {
      for (String phrase : i % 2 == 1 ? new String[] {spans[i]} : spans[i].split("(?U)\\s+", -1)) {
        List<String> terms = SearchTerms.of(phrase, ignoreAccents);
        if (!terms.isEmpty()) {
          required.add(new PhraseQuery(SearchIndex.TEXT, terms.toArray(String[]::new)));
        }
      }
    }
    if (required.isEmpty() || required.size() > MOST_WORDS) {
      throw new UsageException("Give from 1 to " + MOST_WORDS + " words or numbers to search for.");
    }
    BooleanQuery.Builder all = new BooleanQuery.Builder();
    required.forEach(each -> all.add(each, BooleanClause.Occur.MUST));
    String domain = slice.domain();
    if (domain != null) {
      all.add(
          LongPoint.newExactQuery(SearchIndex.DOMAIN, DocumentId.keyOfDomain(domain)),
          BooleanClause.Occur.FILTER);
    }
    return all.build();
  }

  private static TreeMap<Long, Float> hits(Slice slice, Query query) throws IOException {
    boolean ignoreAccents = slice.profile().ignoreAccents();
    try {
      return hits(SearchIndex.of(slice.state(), ignoreAccents, false), query);
    } catch (IOException damaged) {
      return hits(SearchIndex.of(slice.state(), ignoreAccents, true), query);
    }
  }

  private static TreeMap<Long, Float> hits(Path index, Query query) throws IOException {
    try (Directory directory = FSDirectory.open(index);
        DirectoryReader reader = DirectoryReader.open(directory)) {
      IndexSearcher searcher = new IndexSearcher(reader);
      searcher.setSimilarity(new OwnTextOnly());
      ScoreDoc[] found = searcher.search(query, Math.max(1, searcher.count(query))).scoreDocs;
      Arrays.sort(found, Comparator.comparingInt(each -> each.doc));
      NumericDocValues ordinals = MultiDocValues.getNumericValues(reader, SearchIndex.ORDINAL);
      TreeMap<Long, Float> scores = new TreeMap<>();
      for (ScoreDoc each : found) {
        ordinals.advanceExact(each.doc);
        scores.put(ordinals.longValue(), each.score);
      }
      return scores;
    }
  }

  private static List<Found> show(Slice slice, List<GroupHits> page, String words) {
    boolean ignoreAccents = slice.profile().ignoreAccents();
    Set<String> terms = Set.copyOf(SearchTerms.of(words, ignoreAccents));
    Map<Long, StoredDocument> documents =
        StoredDocument.fetch(
            slice.state(), page.stream().map(each -> each.best.ordinal()).toList());
    List<Found> shown = new ArrayList<>();
    for (GroupHits group : page) {
      Document best = requireNonNull(documents.get(group.best.ordinal())).document();
      Snippet snippet = Snippet.of(best.text(), terms, ignoreAccents);
      shown.add(new Found(group.best.group(), group.best.size(), group.hits, best.id(), snippet));
    }
    return shown;
  }

  /**
   * BM25 without figures of the whole collection, so that the ranking reveals nothing about another
   * domain.
   */
  private static final class OwnTextOnly extends BM25Similarity {
    private static final float USUAL_TOKENS = 300;

    @Override
    protected float idf(long documentsWithTerm, long documents) {
      return 1;
    }

    @Override
    protected float avgFieldLength(CollectionStatistics statistics) {
      return USUAL_TOKENS;
    }
  }
}

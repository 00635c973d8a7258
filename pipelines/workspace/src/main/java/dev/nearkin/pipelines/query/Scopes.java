package dev.nearkin.pipelines.query;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.ledger.Scope;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Turns what a user typed into the scopes of holds and weights. Each must fit a live document. */
public final class Scopes {
  private Scopes() {}

  /**
   * A bare id covers all its versions, and {@code ID@VERSION} just that one.
   *
   * @param warn told of each name that is only the start of an id
   */
  public static List<Scope> ofNames(Slice slice, List<String> names, Consumer<String> warn) {
    List<Scope> scopes = new ArrayList<>();
    if (names.isEmpty()) {
      return scopes;
    }
    List<DocumentNames.Found> found = DocumentNames.search(slice, names);
    for (int i = 0; i < names.size(); i++) {
      DocumentName first =
          found.get(i).versions("Give more of the id, or --prefix to cover them all.").get(0);
      if (!found.get(i).isWhole()) {
        warn.accept(
            "No document is called \"%s\", so that stands for \"%s\"."
                .formatted(names.get(i), first.id()));
      }
      scopes.add(
          first.id().startsWith(names.get(i))
              ? Scope.ofId(first.domain(), first.id())
              : Scope.ofVersion(first.identity()));
    }
    return scopes;
  }

  /**
   * Every id that starts so, in the one domain that has any.
   *
   * @param warn told if it ends within a word of some id
   */
  public static Scope ofPrefix(Slice slice, String start, Consumer<String> warn) {
    if (start.isEmpty() && slice.domain() == null) {
      throw new UsageException(
          "An empty prefix covers a whole domain. If that is meant, name it with --domain.");
    }
    DocumentName first = null;
    String longer = null;
    try (Rows<DocumentName> documents = slice.scan(Table.DOCUMENTS, DocumentName.class)) {
      for (DocumentName each : documents) {
        if (each.deleted() || !slice.includes(each.domain()) || !each.id().startsWith(start)) {
          continue;
        }
        if (first != null && !first.domain().equals(each.domain())) {
          throw new UsageException(
              "Ids start with \"%s\" in the domains \"%s\" and \"%s\". Name one with --domain."
                  .formatted(start, first.domain(), each.domain()));
        }
        first = each;
        longer = longer == null && isWithinAWord(each.id(), start.length()) ? each.id() : longer;
      }
    }
    if (first == null) {
      throw new UsageException(
          "No id starts with \"" + start + "\".", "To see the ids: nearkin results");
    }
    if (longer != null) {
      warn.accept(
          "The prefix \"%s\" ends within a word, and also covers \"%s\".".formatted(start, longer));
    }
    return Scope.ofPrefix(first.domain(), start);
  }

  private static boolean isWithinAWord(String id, int at) {
    return at > 0
        && at < id.length()
        && Character.isLetterOrDigit(id.codePointBefore(at))
        && Character.isLetterOrDigit(id.codePointAt(at));
  }
}

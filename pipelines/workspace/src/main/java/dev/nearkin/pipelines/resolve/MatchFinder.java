package dev.nearkin.pipelines.resolve;

import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import java.util.Collection;
import java.util.List;

/**
 * Answers "do we have this already?". It gives the stored documents that a run would find to match
 * a new one directly, at {@code exact}, {@code text} or {@code near}, and stores nothing. For a
 * requester, the answer is the same as if the documents that they cannot read did not exist.
 *
 * <pre>{@code
 * MatchFinder finder = MatchFinder.open("workspace");
 * List<Match> matches = finder.find("acme", Set.of("group:sales"), uploadedText);
 * }</pre>
 *
 * <p>Immutable and thread-safe, with nothing to close. Each call answers from one state: the latest
 * when it began. A workspace that is missing or damaged raises an unchecked exception that says so.
 */
public final class MatchFinder {
  private final LatestView<MatchView> latest;

  private MatchFinder(LatestView<MatchView> latest) {
    this.latest = latest;
  }

  /**
   * Opens a workspace, and indexes those of its documents that no earlier call has.
   *
   * @param workspace a local folder, or a location on a file system that is registered with Beam
   */
  public static MatchFinder open(String workspace) {
    return new MatchFinder(new LatestView<>(Workspace.at(workspace), MatchView::of));
  }

  /**
   * The matches of a text among the documents that the requester may read.
   *
   * @param domain the requester's domain; empty in a workspace without domains
   * @param principals all that the requester is: user, groups and roles
   * @return an unmodifiable list, by level from the strictest, then by falling score, id and
   *     version
   * @throws TextTooLargeException if the text is above the size limits of both {@code text} and
   *     {@code near}
   */
  public List<Match> find(String domain, Collection<String> principals, String text) {
    return find(Document.of(new DocumentId(domain, "text", ""), text), principals);
  }

  /**
   * The same for a document, in its own domain. Give it its file's digest, kind and parent to have
   * them count as they do in a run. Its id plays no part, so it can match its own stored copy.
   */
  public List<Match> find(Document query, Collection<String> principals) {
    return latest.answer(
        view -> view.matches(query, DocumentIndex.readableBy(query.id().domain(), principals)));
  }

  /** The matches in the document's whole domain, whoever may read them. For its administrators. */
  public List<Match> findIgnoringReaders(Document query) {
    return latest.answer(view -> view.matches(query, DocumentIndex.liveIn(query.id().domain())));
  }
}

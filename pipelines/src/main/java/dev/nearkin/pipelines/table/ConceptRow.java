package dev.nearkin.pipelines.table;

import dev.nearkin.transforms.concept.group.ConceptMember;

/** A document's concept group, as of the last build. See {@code concepts.avsc}. */
public record ConceptRow(
    long ordinal,
    String domain,
    String id,
    String version,
    String conceptGroup,
    String pivot,
    String pivotVersion,
    long pivotOrdinal,
    int size,
    int founded,
    int changed,
    double confidence,
    String method,
    double score,
    boolean conflict) {

  public static ConceptRow of(ConceptMember member) {
    ConceptMember.Group group = member.group();
    return new ConceptRow(
        member.ordinal(),
        member.id().domain(),
        member.id().id(),
        member.id().version(),
        group.id(),
        group.pivot().id(),
        group.pivot().version(),
        group.pivotOrdinal(),
        group.size(),
        group.founded(),
        group.changed(),
        group.confidence(),
        group.method().key(),
        member.score(),
        member.conflict());
  }
}

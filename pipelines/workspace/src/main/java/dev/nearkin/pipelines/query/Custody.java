package dev.nearkin.pipelines.query;

import dev.nearkin.transforms.model.DocumentId;

/**
 * Who had a document, and where. Semicolons separate the names and paths of one value.
 *
 * @param headOrdinal that of its family's head, or its own if that is missing
 * @param custodian its own, or else that of its family's head; empty if neither has one
 * @param path its record's {@code location}, or else a record's file and line, or a file's id
 * @param copies what all copies of its family, its own included, have between them
 */
public record Custody(
    DocumentId id, long headOrdinal, String custodian, String path, Copies copies) {

  /**
   * The copies of one family.
   *
   * @param first the id of the first one's head
   * @param custodians those of all their members, sorted
   * @param paths those of their heads, in encounter order; past a limit, how many are left out
   */
  public record Copies(int count, String first, String custodians, String paths) {}
}

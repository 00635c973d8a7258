package dev.nearkin.pipelines.workspace;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.table.Table;
import java.util.List;
import java.util.Map;

/**
 * One whole state of a workspace. It lists each stored file in about 300 bytes, and a run writes a
 * file of texts for each 16 MB of input.
 *
 * @param number counts the changes from 1; 0 is the state before the first
 * @param run the last run, counting deletes and new generations
 * @param nextSource the number of the next input file
 * @param settings the remembered settings that are no part of a profile, by key
 * @param pending settings that the next run takes up, by key
 * @param domainsNamed whether a run has named a domain for its files
 * @param activeGeneration 0 before the first run
 */
public record Manifest(
    int format,
    int number,
    Change change,
    int run,
    int nextSource,
    Map<String, String> settings,
    Map<String, String> pending,
    boolean domainsNamed,
    int activeGeneration,
    List<Generation> generations,
    List<TableFile> files) {

  /** The format that this version writes, and the newest that it reads. */
  public static final int FORMAT = 2;

  static final Manifest EMPTY =
      new Manifest(
          FORMAT,
          0,
          new Change("", "", "", "", Counts.NONE, List.of()),
          0,
          0,
          Map.of(),
          Map.of(),
          false,
          0,
          List.of(),
          List.of());

  /** Whether a run has been committed. */
  public boolean hasRun() {
    return activeGeneration != 0;
  }

  public Generation active() {
    return generation(activeGeneration);
  }

  public Generation generation(int wanted) {
    for (Generation generation : generations) {
      if (generation.number() == wanted) {
        return generation;
      }
    }
    throw new UsageException(
        "There is no generation " + wanted + ".", "To see them: nearkin generations list");
  }

  /** A table's files. The generation is ignored for a table that the generations share. */
  public List<TableFile> filesOf(Table<?> table, int generation) {
    int owner = table.generational() ? generation : 0;
    return files.stream()
        .filter(file -> file.table().equals(table.name()) && file.generation() == owner)
        .toList();
  }

  /** The start of the next state. */
  public Draft next(Change cause) {
    return new Draft(this, cause);
  }
}

package dev.nearkin.pipelines.jobs;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of {@code run}.
 *
 * @param inputs files, folders and globs; may be empty with {@code reread} or when a new generation
 *     is built
 * @param requested the settings file overlaid by the flags, by key
 * @param reread whether unchanged files are read too; with no input, every stored source is
 * @param allowEmpty whether {@code sync} may act on a folder or pattern that has no file left
 * @param domain for the documents that have none of their own; null keeps each file's
 */
public record RunRequest(
    List<String> inputs,
    Map<String, String> requested,
    boolean sync,
    boolean fresh,
    boolean newGeneration,
    boolean replace,
    boolean reread,
    boolean allowEmpty,
    @Nullable String domain) {
  /** A run that passes over unchanged files. */
  public RunRequest(
      List<String> inputs,
      Map<String, String> requested,
      boolean sync,
      boolean fresh,
      boolean newGeneration,
      boolean replace) {
    this(inputs, requested, sync, fresh, newGeneration, replace, false, false, null);
  }

  /** Whether it names or stands for any file. */
  boolean reads() {
    return reread || !inputs.isEmpty();
  }

  /** A plain run. */
  public static RunRequest of(List<String> inputs, Map<String, String> requested) {
    return new RunRequest(inputs, requested, false, false, false, false);
  }
}

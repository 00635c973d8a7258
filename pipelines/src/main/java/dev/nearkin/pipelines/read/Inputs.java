package dev.nearkin.pipelines.read;

import dev.nearkin.pipelines.fault.UsageException;
import java.util.List;

/** What the launcher learns about the inputs before a pipeline starts. Internal. */
public final class Inputs {
  private Inputs() {}

  /**
   * The files that these files, folders and globs stand for, each once, by path in code-point
   * order, and all with number 0. A literal path wins over a glob. System litter and everything
   * below {@code workspace} are left out.
   *
   * @throws UsageException for a missing input, or one that stands for no file
   */
  public static List<SourceFile> list(List<String> inputs, String workspace) {
    return new InputListing(workspace).list(inputs);
  }

  /** The absolute form of an input, as {@link SourceFile#input} has it. */
  public static String absolute(String input) {
    return InputListing.absolute(input);
  }

  /**
   * Looks at the start of the record files, or of an even sample of very many.
   *
   * @return one-line hints
   * @throws UsageException for unusable input, such as a file without the text field
   */
  public static List<String> check(List<SourceFile> files, ReadSettings settings) {
    return new InputCheck(settings).check(files);
  }

  /** The rough size of the work, from sizes, extensions and a small sample. */
  public static Volume estimate(List<SourceFile> files, ReadSettings settings) {
    return Volume.of(files, settings);
  }
}

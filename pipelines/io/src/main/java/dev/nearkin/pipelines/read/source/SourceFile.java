package dev.nearkin.pipelines.read.source;

import java.io.File;
import java.io.Serializable;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One input file.
 *
 * @param number its place in the encounter order of files, counted over all runs
 * @param path where it is: absolute, or with a scheme
 * @param name what users see: its path from the input folder's own name, or its bare name
 * @param input the absolute form of the input that led to it
 * @param named whether the user named the file itself (or a glob did), or a folder of shards like
 *     it
 */
public record SourceFile(
    int number,
    String path,
    String name,
    String input,
    boolean named,
    long size,
    long modifiedNanos)
    implements Serializable {
  private static final Pattern EXTENSION = Pattern.compile("(?<!/)(\\.tar|\\.mbox)?\\.\\w+$");

  public SourceFile withNumber(int newNumber) {
    return new SourceFile(newNumber, path, name, input, named, size, modifiedNanos);
  }

  public SourceFile asNamed() {
    return new SourceFile(number, path, name, input, true, size, modifiedNanos);
  }

  /** This file with one more of the folders above it in its name, if one is left. */
  public SourceFile withLongerName() {
    int above = path.length() - name.length() - 1;
    String longer = path.substring(path.lastIndexOf('/', above - 1) + 1);
    return new SourceFile(number, path, longer, input, named, size, modifiedNanos);
  }

  /**
   * The name of a folder on the way to this file, or null if the file lies less deep. Depth 0 is
   * the last folder that its input spells out, so a {@link #name} that gains folders changes
   * nothing.
   *
   * @param member empty, or a path within this file that starts with a slash. The file then counts
   *     as a folder, without its extension.
   */
  public @Nullable String folderAt(int depth, String member) {
    String[] steps = path.split("/");
    int parting = Arrays.mismatch(steps, input.replace(File.separatorChar, '/').split("/"));
    int at = (parting < 0 ? steps.length - 1 : parting) - 1 + depth;
    if (!member.isEmpty()) {
      steps = (EXTENSION.matcher(path).replaceFirst("") + member).split("/");
    }
    return at >= 0 && at < steps.length - 1 && !steps[at].isEmpty() ? steps[at] : null;
  }

  /** The place in encounter order of this file's record at {@code position}, below 2^32. */
  public long ordinal(long position) {
    return (long) number << Integer.SIZE | position;
  }

  /** The ordinal of the same position in the file that has another number. */
  public static long moved(long ordinal, int number) {
    return (long) number << Integer.SIZE | Integer.toUnsignedLong((int) ordinal);
  }

  /** The number of the file that the record at {@code ordinal} came from. */
  public static int numberOf(long ordinal) {
    return (int) (ordinal >>> Integer.SIZE);
  }
}

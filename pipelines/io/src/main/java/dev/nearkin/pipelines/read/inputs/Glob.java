package dev.nearkin.pipelines.read.inputs;

import dev.nearkin.pipelines.fault.UsageException;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;

/**
 * A pattern of paths, the same for every storage.
 *
 * <p>Alternatives in braces cannot be nested.
 *
 * @param folder the part before the first wildcard, ending in a slash
 */
record Glob(String folder, PathMatcher pattern) {

  /**
   * The pattern that an absolute input is, given that its first {@code literal} characters are not.
   */
  static Optional<Glob> parse(String input, int literal) {
    int wildcard = wildcard(input, literal);
    if (wildcard == input.length()) {
      return Optional.empty();
    }
    String folder = input.substring(0, input.lastIndexOf('/', wildcard) + 1);
    try {
      return Optional.of(new Glob(folder, compile(input.substring(folder.length()))));
    } catch (PatternSyntaxException e) {
      throw new UsageException(input + " does not exist, and is no valid pattern either.", e);
    }
  }

  /** The index of the first wildcard from {@code start} on, or the length if there is none. */
  static int wildcard(String input, int start) {
    int at = start;
    while (at < input.length() && "*?[{".indexOf(input.charAt(at)) < 0) {
      at++;
    }
    return at;
  }

  /** The length of the part of {@code path} that matches: all of it, a folder above it, or -1. */
  int matchedLength(String path) {
    for (int end = path.length(); end > folder.length(); end = path.lastIndexOf('/', end - 1)) {
      if (matches(path.substring(folder.length(), end))) {
        return end;
      }
    }
    return -1;
  }

  private boolean matches(String relative) {
    try {
      return pattern.matches(Path.of(relative));
    } catch (InvalidPathException notInTheLocale) {
      return pattern.matches(Path.of(relative.replaceAll("[^ -~]", "_")));
    }
  }

  /** As in a shell, and unlike in the JDK, {@code **} may stand for no folder and ^ negates. */
  private static PathMatcher compile(String glob) {
    String jdkSyntax =
        glob.replace("\\", "\\\\").replace("[^", "[!").replaceAll("\\*\\*/(?![^{]*})", "{**/,}");
    return FileSystems.getDefault().getPathMatcher("glob:" + jdkSyntax);
  }
}

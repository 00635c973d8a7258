package dev.nearkin.pipelines.read.decode;

import dev.nearkin.pipelines.storage.Storage;
import java.io.FileNotFoundException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A failure that lies with the machine or the store, so that the same file may be readable in a
 * later run. A workspace has no column for it, so its code ends the stored reason, whose wording
 * may change.
 */
public enum TransientFault {
  NO_PERMISSION("[no-permission]", "there is no permission to read the file"),
  NO_FILE("[no-file]", "the file is no longer there"),
  NO_CLASS("[no-class]", ", which is not on the classpath"),
  NO_MEMORY("[no-memory]", "; raise the heap, for example JAVA_OPTS=-Xmx8g"),
  ARCHIVED("[archived]");

  final String code;

  /** What the first release stored in place of the code. It must never change. */
  private final String firstReleaseEnding;

  TransientFault(String code, String firstReleaseEnding) {
    this.code = code;
    this.firstReleaseEnding = firstReleaseEnding;
  }

  /** One that the first release did not know. */
  TransientFault(String code) {
    this(code, code);
  }

  /** Whether a stored reason records such a fault. */
  public static boolean isRecordedIn(String reason) {
    return Stream.of(values())
        .anyMatch(
            fault -> reason.endsWith(fault.code) || reason.endsWith(fault.firstReleaseEnding));
  }

  static @Nullable TransientFault of(Throwable cause) {
    if (cause instanceof Damage damage) {
      return damage.transientFault;
    } else if (cause instanceof Storage.Archived) {
      return ARCHIVED;
    } else if (cause instanceof AccessDeniedException) {
      return NO_PERMISSION;
    } else if (cause instanceof NoSuchFileException || cause instanceof FileNotFoundException) {
      return NO_FILE;
    } else if (cause instanceof ClassNotFoundException) {
      return NO_CLASS;
    }
    return cause instanceof OutOfMemoryError ? NO_MEMORY : null;
  }
}

package dev.nearkin.pipelines.read.decode;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.parquet.UnsupportedCompression;
import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A fault in a file, with a message that is fit for the user and quotes none of its text. */
public final class Damage extends IOException {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_DETAIL = 120;

  private static final String NO_ROOM =
      " does not fit in memory; raise the heap, for example JAVA_OPTS=-Xmx8g";

  final @Nullable TransientFault transientFault;

  public Damage(String message) {
    this(message, null);
  }

  private Damage(String message, @Nullable TransientFault transientFault) {
    super(message);
    this.transientFault = transientFault;
  }

  /** A text that is too large for the heap. */
  public static Damage noRoomForText() {
    return new Damage("its text" + NO_ROOM, TransientFault.NO_MEMORY);
  }

  /** The reason to store: {@link #describe}, and the code of a {@link TransientFault}. */
  public static String reason(Throwable failure) {
    TransientFault fault = TransientFault.of(rootCause(failure));
    return describe(failure) + (fault == null ? "" : " " + fault.code);
  }

  /** Throws the failure of remote storage that lies behind {@code failure}, if there is one. */
  public static void rethrowStorageFailure(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof NearkinException storageFailure) {
        throw storageFailure;
      }
    }
  }

  /**
   * What a reader's failure means to the user.
   *
   * @throws NearkinException if storage failed and the file is not to blame
   */
  public static String describe(Throwable failure) {
    rethrowStorageFailure(failure);
    Throwable root = rootCause(failure);
    TransientFault fault = TransientFault.of(root);
    String detail = String.valueOf(root.getMessage()).lines().findFirst().orElse("");
    if (root instanceof Damage || root instanceof UnsupportedCompression) {
      return String.valueOf(root.getMessage());
    } else if (fault != null) {
      return switch (fault) {
        case NO_PERMISSION -> "there is no permission to read the file";
        case NO_FILE -> "the file is no longer there";
        case NO_CLASS -> "reading it needs " + detail + ", which is not on the classpath";
        case NO_MEMORY -> "it" + NO_ROOM;
        case ARCHIVED -> detail + ", and run again";
      };
    } else if (root instanceof EOFException) {
      return "the file is cut off; copy or download it again";
    } else if (root instanceof ZstdIOException zstd
        && zstd.getErrorCode() == Zstd.errCorruptionDetected()) {
      return "the file is cut off or damaged; copy or download it again";
    } else if (root instanceof IOException && root.getMessage() != null) {
      return "the file is damaged ("
          + detail.substring(0, Math.min(detail.length(), LONGEST_DETAIL))
          + ")";
    }
    return "the file is damaged";
  }

  private static Throwable rootCause(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null || failure instanceof Damage ? failure : rootCause(cause);
  }
}

package dev.nearkin.pipelines.storage.cloud;

import dev.nearkin.pipelines.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.InvalidObjectStateException;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Turns the SDK's failures into I/O failures that say what to do. */
final class S3Calls {
  static final int SLOW_DOWN = 503;

  private S3Calls() {}

  static <T> T call(Supplier<T> request) throws IOException {
    try {
      return request.get();
    } catch (NoSuchBucketException e) {
      throw new IOException("there is no such bucket", e);
    } catch (InvalidObjectStateException e) {
      throw new Storage.Archived();
    } catch (S3Exception e) {
      throw switch (e.statusCode()) {
        case 404 -> new FileNotFoundException("no such file");
        case 401, 403 ->
            new IOException("access is denied; check the credentials and what they may do", e);
        case 301 -> new IOException("the bucket is in another region; name it with --awsRegion", e);
        case SLOW_DOWN ->
            new IOException("the store kept answering that it is too busy; lower --parallelism", e);
        default -> new IOException(e.getMessage(), e);
      };
    } catch (SdkException | UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** The HTTP status behind a failure of {@link #call}, or 0. */
  static int status(IOException failure) {
    return failure.getCause() instanceof S3Exception refusal ? refusal.statusCode() : 0;
  }
}

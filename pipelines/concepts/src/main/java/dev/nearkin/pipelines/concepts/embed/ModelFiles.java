package dev.nearkin.pipelines.concepts.embed;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Locale;

/**
 * Where an embedding model and its tokenizer are.
 *
 * @param path the user's ONNX file, or empty for the bundled all-MiniLM-L6-v2
 * @param name identifies the model and its pooling, so that stored vectors of another one are not
 *     reused
 */
public record ModelFiles(String path, Pooling pooling, String name) implements Serializable {
  private static final String BUNDLED = "all-minilm-l6-v2";

  /**
   * Refuses a model whose files cannot be read. A folder stands for the model.onnx in it.
   *
   * @param pooling for the user's model; the bundled one is made for the mean
   */
  public static ModelFiles at(String given, Pooling pooling) {
    if (given.isEmpty()) {
      return new ModelFiles("", Pooling.MEAN, BUNDLED);
    }
    boolean folder = !given.toLowerCase(Locale.ROOT).endsWith(".onnx");
    ModelFiles files = new ModelFiles(folder ? given + "/model.onnx" : given, pooling, "");
    byte[] model = files.model();
    long tokenizer = Hashing.komihash5_0().hashBytesToLong(files.tokenizer());
    long both = Hashing.komihash5_0(tokenizer).hashBytesToLong(model);
    return new ModelFiles(files.path, pooling, "onnx-" + Long.toHexString(both) + "-" + pooling);
  }

  byte[] model() {
    return read(BUNDLED + ".onnx", path);
  }

  byte[] tokenizer() {
    int slash = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\'));
    return read(BUNDLED + "-tokenizer.json", path.substring(0, slash + 1) + "tokenizer.json");
  }

  private byte[] read(String resource, String file) {
    try {
      if (!path.isEmpty()) {
        return Storage.of(file).read(file);
      }
      try (InputStream in = ModelFiles.class.getResourceAsStream("/" + resource)) {
        if (in == null) {
          throw new UsageException(
              "This installation has no embedding model. Name one with --concept-embedding-model.");
        }
        return in.readAllBytes();
      }
    } catch (IOException e) {
      throw new UsageException(
          "Cannot read %s. An embedding model is an .onnx file with a tokenizer.json beside it."
              .formatted(path.isEmpty() ? resource : file),
          e);
    }
  }
}

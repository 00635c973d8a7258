package dev.nearkin.pipelines.concepts.embed;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.nearkin.pipelines.fault.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A loaded model with its tokenizer, which the threads of a process share. */
record OnnxModel(ModelFiles files, HuggingFaceTokenizer tokenizer, OrtSession session) {
  /** The length that all-MiniLM-L6-v2 is made for. */
  private static final int WINDOW = 256;

  /** What Sentence Transformers names the output that it has pooled itself. */
  private static final String SENTENCE_OUTPUT = "sentence_embedding";

  static OnnxModel load(ModelFiles files) {
    byte[] vocabulary = files.tokenizer();
    byte[] weights = files.model();
    try {
      OrtEnvironment environment =
          OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
      environment.setTelemetry(false);
      try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
        // One thread for each call, since the runner already calls from many.
        options.setIntraOpNumThreads(1);
        options.setInterOpNumThreads(1);
        HuggingFaceTokenizer tokenizer = NativeTokenizer.of(vocabulary);
        try {
          return new OnnxModel(files, tokenizer, environment.createSession(weights, options));
        } catch (OrtException e) {
          tokenizer.close();
          throw e;
        }
      }
    } catch (OrtException | IOException | RuntimeException | LinkageError e) {
      throw unusable(files, e);
    }
  }

  void close() {
    tokenizer.close();
    try {
      session.close();
    } catch (OrtException e) {
      throw unusable(files, e);
    }
  }

  /** Cuts a text into windows of about equal length, each with the start and end tokens. */
  List<long[]> windows(String text) {
    Encoding encoding = tokenizer.encode(text);
    long[] ids = encoding.getIds();
    if (ids.length <= WINDOW) {
      return List.of(ids.length == 0 ? new long[1] : ids);
    }
    long[] special = encoding.getSpecialTokenMask();
    int opening = (int) special[0];
    int closing = (int) special[ids.length - 1];
    long body = (long) ids.length - opening - closing;
    long count = (body - 1) / (WINDOW - opening - closing) + 1;
    List<long[]> windows = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      int from = (int) (body * i / count);
      int to = (int) (body * (i + 1) / count) + opening + closing;
      long[] window = Arrays.copyOfRange(ids, from, to);
      System.arraycopy(ids, 0, window, 0, opening);
      System.arraycopy(ids, ids.length - closing, window, window.length - closing, closing);
      windows.add(window);
    }
    return windows;
  }

  /** A vector for each window: the model's own, or one from those that it gives the tokens. */
  float[][] run(List<long[]> windows, int length) {
    long[][] ids = new long[windows.size()][];
    long[][] mask = new long[ids.length][length];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = Arrays.copyOf(windows.get(i), length);
      Arrays.fill(mask[i], 0, windows.get(i).length, 1);
    }
    Map<String, long[][]> offered =
        Map.of(
            "input_ids",
            ids,
            "attention_mask",
            mask,
            "token_type_ids",
            new long[ids.length][length]);
    Map<String, OnnxTensor> inputs = new HashMap<>();
    try {
      for (String name : session.getInputNames()) {
        if (offered.containsKey(name)) {
          inputs.put(
              name, OnnxTensor.createTensor(OrtEnvironment.getEnvironment(), offered.get(name)));
        }
      }
      try (OrtSession.Result result = session.run(inputs)) {
        Optional<OnnxValue> own =
            result.get(SENTENCE_OUTPUT).filter(unused -> files.pooling() == Pooling.AUTO);
        return pooled(own.orElse(result.get(0)).getValue(), windows);
      }
    } catch (OrtException e) {
      throw unusable(files, e);
    } finally {
      inputs.values().forEach(OnnxTensor::close);
    }
  }

  private float[][] pooled(Object output, List<long[]> windows) throws OrtException {
    if (output instanceof float[][] ofWindows) {
      return ofWindows;
    }
    if (!(output instanceof float[][][] ofTokens)) {
      throw new OrtException("its first output is no vector for each text or token");
    }
    float[][] sums = new float[ofTokens.length][ofTokens[0][0].length];
    for (int i = 0; i < sums.length; i++) {
      int tokens = files.pooling() == Pooling.CLS ? 1 : windows.get(i).length;
      for (int token = 0; token < tokens; token++) {
        for (int k = 0; k < sums[i].length; k++) {
          sums[i][k] += ofTokens[i][token][k];
        }
      }
    }
    return sums;
  }

  private static UsageException unusable(ModelFiles files, Throwable cause) {
    return new UsageException(
        "The embedding model %s cannot be used: %s\nName another with --concept-embedding-model, or add --no-embeddings."
            .formatted(
                files.path().isEmpty() ? files.name() : files.path(),
                String.valueOf(cause.getMessage()).lines().findFirst().orElse("")),
        cause);
  }
}

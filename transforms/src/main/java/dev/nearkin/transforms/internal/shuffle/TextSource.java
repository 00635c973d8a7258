package dev.nearkin.transforms.internal.shuffle;

import dev.nearkin.transforms.internal.codec.Codec;
import java.io.Serializable;
import org.apache.beam.sdk.values.PCollection;

/** Where a stage gets the texts of the few documents that it has to read again. */
public interface TextSource {

  /** The key of the text that a request needs, or a negative number if it needs none. */
  interface KeyOf<T> extends Serializable {
    long textKey(T request);
  }

  /** Uses a text in UTF-8, which is empty if its key is unknown. */
  interface Answer<T, OutT> extends Serializable {
    void use(T request, byte[] text, OutT out);
  }

  /** The requests of a stage. Those that need no text are left out. */
  record Requests<T>(PCollection<T> elements, Codec<T> codec, KeyOf<T> key) {}

  /** Answers each request with records for a shuffle. */
  <T> Shuffle lookUp(String name, Requests<T> requests, Answer<T, ShardWriter> answer);
}

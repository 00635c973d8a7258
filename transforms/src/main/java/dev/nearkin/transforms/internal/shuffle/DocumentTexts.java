package dev.nearkin.transforms.internal.shuffle;

import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.model.Document;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.values.PCollection;

/** Takes texts from the documents themselves. Only those that were asked for are shuffled. */
public record DocumentTexts(PCollection<Document> documents) implements TextSource {

  @Override
  public <T> Shuffle lookUp(String name, Requests<T> requests, Answer<T, ShardWriter> answer) {
    KeyOf<T> key = requests.key();
    Codec<T> codec = requests.codec();
    KeySet.Shared wanted =
        KeySet.bounded(
            name + ".Wanted",
            requests.elements(),
            (request, keys) -> keys.accept(key.textKey(request)));
    Shuffle texts =
        Shuffle.scatter(
            name + ".Texts",
            documents,
            (document, out) -> {
              if (wanted.get(out).contains(document.textKey())) {
                out.to(document.textKey()).writeBoolean(true).writeBytes(document.utf8());
              }
            },
            wanted.view());
    Shuffle asked =
        Shuffle.scatter(
            name + ".Ask",
            requests.elements(),
            (request, out) -> {
              if (key.textKey(request) >= 0) {
                codec.write(request, out.to(key.textKey(request)).writeBoolean(false));
              }
            });
    return texts
        .and(asked)
        .relay(
            name,
            (shard, out) ->
                shard.forEachGroup(1, (textKey, records) -> join(records, codec, answer, out)));
  }

  private static <T> void join(
      List<ByteReader> records, Codec<T> codec, Answer<T, ShardWriter> answer, ShardWriter out) {
    byte[] text = new byte[0];
    List<T> waiting = new ArrayList<>();
    for (ByteReader record : records) {
      if (record.readBoolean()) {
        text = record.readBytes();
      } else {
        waiting.add(codec.read(record));
      }
    }
    for (T request : waiting) {
      answer.use(request, text, out);
    }
  }
}

package dev.nearkin.transforms.internal.shuffle;

import dev.nearkin.transforms.internal.codec.Codec;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;

/** What a step can read: the elements of a collection, or the shards that they stand for. */
public final class Elements<T> {
  private final Source<?, T> source;

  private record Source<E, T>(PCollection<E> collection, SerializableFunction<E, T> convert) {
    <U> Elements<U> as(SerializableFunction<T, U> next) {
      SerializableFunction<E, T> read = convert;
      return new Elements<>(collection, each -> next.apply(read.apply(each)));
    }

    <O> PCollection<O> apply(
        String name, Coder<O> coder, Step<T, O> step, PCollectionView<?>[] views) {
      SerializableFunction<E, T> read = convert;
      return Step.apply(
          name, collection, coder, (each, out) -> step.process(read.apply(each), out), views);
    }

    <V> Blocks<V> write(
        String name,
        Codec<V> codec,
        Scatter<T, V> scatter,
        boolean shuffled,
        PCollectionView<?>[] views) {
      if (collection.isBounded() != PCollection.IsBounded.BOUNDED
          || !(collection.getWindowingStrategy().getWindowFn() instanceof GlobalWindows)) {
        throw new IllegalArgumentException(
            "nearkin needs a bounded collection in the global window, unlike "
                + collection.getName());
      }
      int shards = shuffled ? Shuffle.shards(collection.getPipeline()) : 1;
      int tag = Blocks.tagOf(name);
      ScatterFn<E, V> fn =
          new ScatterFn<>(new Converting<>(convert, scatter), codec, tag, shards, shuffled);
      return new Blocks<>(
          List.of(
              collection.apply(name, ParDo.of(fn).withSideInputs(views)).setCoder(Blocks.CODER)),
          Map.of(tag, codec.decoder()));
    }
  }

  private record Converting<E, T, V>(SerializableFunction<E, T> convert, Scatter<T, V> scatter)
      implements Scatter<E, V> {
    @Override
    public void startBundle() {
      scatter.startBundle();
    }

    @Override
    public void write(E element, ShardWriter<V> out) {
      scatter.write(convert.apply(element), out);
    }

    @Override
    public void finishBundle(ShardWriter<V> out) {
      scatter.finishBundle(out);
    }
  }

  <E> Elements(PCollection<E> collection, SerializableFunction<E, T> convert) {
    source = new Source<>(collection, convert);
  }

  public static <T> Elements<T> of(PCollection<T> collection) {
    return new Elements<>(collection, each -> each);
  }

  /** The same, converted as they are read. It adds no step. */
  public <U> Elements<U> as(SerializableFunction<T, U> convert) {
    return source.as(convert);
  }

  /** Turns each into any number of elements. */
  public <O> PCollection<O> apply(
      String name, Coder<O> coder, Step<T, O> step, PCollectionView<?>... views) {
    return source.apply(name, coder, step, views);
  }

  /** Turns each into records that go to their shards. */
  public <V> Shuffle<V> scatter(
      String name, Codec<V> codec, Scatter<T, V> scatter, PCollectionView<?>... views) {
    return new Shuffle<>(source.write(name, codec, scatter, true, views));
  }

  /** Turns each into records that stay where they are, in their order. */
  public <V> Blocks<V> pack(
      String name, Codec<V> codec, Scatter<T, V> scatter, PCollectionView<?>... views) {
    return source.write(name, codec, scatter, false, views);
  }

  int shards() {
    return Shuffle.shards(source.collection.getPipeline());
  }
}

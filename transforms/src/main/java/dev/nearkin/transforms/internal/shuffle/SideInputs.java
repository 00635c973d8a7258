package dev.nearkin.transforms.internal.shuffle;

import org.apache.beam.sdk.values.PCollectionView;

/** The side inputs that a step was declared with. */
public interface SideInputs {
  <T> T side(PCollectionView<T> view);
}

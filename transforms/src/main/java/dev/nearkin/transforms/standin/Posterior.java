package dev.nearkin.transforms.standin;

import dev.nearkin.transforms.model.Document;
import java.io.Serializable;

/** A model's probability that two documents are duplicates. */
public interface Posterior extends Serializable {
  /** Where there is no model. */
  Posterior NONE = (a, b) -> 0;

  double of(Document a, Document b);
}

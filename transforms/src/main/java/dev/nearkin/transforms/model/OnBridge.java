package dev.nearkin.transforms.model;

/** What happens when a new document matches members of two groups that exist already. */
public enum OnBridge {
  /** It joins the group of its best match, and both groups keep their ids and pivots. */
  ATTACH,
  /** The groups become one, under the oldest pivot. */
  MERGE
}

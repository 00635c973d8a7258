package dev.nearkin.transforms.standin;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The labels in force, by the ordinals of their documents. */
public final class Opinions implements Serializable {
  private static final long serialVersionUID = 1L;

  private final HashMap<Long, Map<Long, Opinion>> byDocument = new HashMap<>();

  public void put(long a, long b, Opinion opinion) {
    byDocument.computeIfAbsent(a, unused -> new TreeMap<>()).put(b, opinion);
    byDocument.computeIfAbsent(b, unused -> new TreeMap<>()).put(a, opinion);
  }

  /** By the ordinal of the other document. */
  Map<Long, Opinion> about(long ordinal) {
    return byDocument.getOrDefault(ordinal, Map.of());
  }
}

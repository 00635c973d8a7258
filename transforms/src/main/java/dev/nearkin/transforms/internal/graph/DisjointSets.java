package dev.nearkin.transforms.internal.graph;

import java.util.Arrays;

/** Union-find over the numbers from 0, by size and with path halving (Tarjan and van Leeuwen). */
public final class DisjointSets {
  /** A parent, or the negated size of a root's set. */
  private int[] parents;

  private int count;

  public DisjointSets(int count) {
    this.count = count;
    parents = new int[Math.max(count, 4)];
    Arrays.fill(parents, -1);
  }

  public DisjointSets copy() {
    DisjointSets copy = new DisjointSets(0);
    copy.parents = parents.clone();
    copy.count = count;
    return copy;
  }

  /** Adds a set of one, and returns its member. */
  public int add() {
    if (count == parents.length) {
      parents = Arrays.copyOf(parents, count + count / 2);
    }
    parents[count] = -1;
    return count++;
  }

  public int find(int member) {
    int node = member;
    for (int parent = parents[node]; parent >= 0; parent = parents[node]) {
      if (parents[parent] < 0) {
        return parent;
      }
      parents[node] = parents[parent];
      node = parents[parent];
    }
    return node;
  }

  /** Returns false if they were in one set already. */
  public boolean unite(int a, int b) {
    int rootA = find(a);
    int rootB = find(b);
    if (rootA == rootB) {
      return false;
    }
    int larger = parents[rootA] <= parents[rootB] ? rootA : rootB;
    int smaller = rootA + rootB - larger;
    parents[larger] += parents[smaller];
    parents[smaller] = larger;
    return true;
  }

  public int sizeOf(int member) {
    return -parents[find(member)];
  }
}

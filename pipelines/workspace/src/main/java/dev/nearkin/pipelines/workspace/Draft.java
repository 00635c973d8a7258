package dev.nearkin.pipelines.workspace;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The next manifest while it is being put together. Each method changes it and returns it. */
public final class Draft {
  private final int number;
  private final Change change;
  private final TreeMap<Integer, Generation> generations = new TreeMap<>();
  private final List<TableFile> files;
  private int run;
  private int nextSource;
  private Map<String, String> settings;
  private Map<String, String> pending;
  private boolean domainsNamed;
  private int activeGeneration;

  Draft(Manifest base, Change change) {
    this.change = change;
    number = base.number() + 1;
    base.generations().forEach(generation -> generations.put(generation.number(), generation));
    files = new ArrayList<>(base.files());
    run = base.run();
    nextSource = base.nextSource();
    settings = base.settings();
    pending = base.pending();
    domainsNamed = base.domainsNamed();
    activeGeneration = base.activeGeneration();
  }

  public Draft withRun(int lastRun, int nextSourceNumber) {
    run = lastRun;
    nextSource = nextSourceNumber;
    return this;
  }

  public Draft withSettings(Map<String, String> remembered) {
    settings = remembered;
    return this;
  }

  public Draft withPending(Map<String, String> waiting) {
    pending = waiting;
    return this;
  }

  public Draft withDomainsNamed(boolean named) {
    domainsNamed = named;
    return this;
  }

  /** Adds a generation, or replaces the one with its number. */
  public Draft withGeneration(Generation generation) {
    generations.put(generation.number(), generation);
    return this;
  }

  public Draft withoutGenerations() {
    generations.clear();
    return withoutFiles(file -> file.generation() != 0);
  }

  public Draft withActive(int generation) {
    activeGeneration = generation;
    return this;
  }

  public Draft withFiles(Collection<TableFile> added) {
    files.addAll(added);
    return this;
  }

  public Draft withoutFiles(Predicate<TableFile> dropped) {
    files.removeIf(dropped);
    return this;
  }

  public Manifest build() {
    Comparator<TableFile> order =
        Comparator.comparing(TableFile::table)
            .thenComparingInt(TableFile::generation)
            .thenComparingInt(TableFile::change)
            .thenComparingLong(TableFile::firstKey)
            .thenComparing(TableFile::path);
    return new Manifest(
        Manifest.FORMAT,
        number,
        change,
        run,
        nextSource,
        new TreeMap<>(settings),
        new TreeMap<>(pending),
        domainsNamed,
        activeGeneration,
        List.copyOf(generations.values()),
        files.stream().sorted(order).toList());
  }
}

package dev.nearkin.pipelines.jobs;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearkin.pipelines.table.EdgeRow;
import dev.nearkin.pipelines.table.EventRow;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.testing.TestRunner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.GroupByKey;

/** A workspace with a folder of JSONL inputs beside it, and the engine that runs its jobs. */
public final class TestWorkspace implements StubEngine {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path inputs;
  private final Workspace workspace;
  private TestRunner runner = TestRunner.DIRECT;
  private int pipelines;
  private int writes;
  private int shuffles;
  private final Map<String, Class<?>> composites = new HashMap<>();

  public TestWorkspace(Path folder) {
    this(folder.resolve("in"), Workspace.at(folder.resolve("ws").toString()));
  }

  public TestWorkspace(Path inputs, Workspace workspace) {
    this.inputs = inputs;
    this.workspace = workspace;
  }

  public static Map<String, Object> record(String id, String text) {
    return Map.of("id", id, "text", text);
  }

  public TestWorkspace on(TestRunner next) {
    runner = next;
    return this;
  }

  /** Writes an input file, with a time of change that is new each time. */
  public Path write(String name, List<Map<String, Object>> records) {
    try {
      List<String> lines = new ArrayList<>();
      for (Map<String, Object> record : records) {
        lines.add(JSON.writeValueAsString(record));
      }
      Path file = Files.write(Files.createDirectories(inputs).resolve(name + ".jsonl"), lines);
      return Files.setLastModifiedTime(file, FileTime.fromMillis(1_000L * ++writes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Jobs jobs() {
    return new Jobs(workspace, this);
  }

  public List<String> inputs() {
    return List.of(inputs.toString());
  }

  public Outcome run() {
    return run(Map.of());
  }

  public Outcome run(Map<String, String> settings) {
    return jobs().run(RunRequest.of(inputs(), settings));
  }

  public Outcome sync() {
    return jobs().run(new RunRequest(inputs(), Map.of(), true, false, false, true));
  }

  public Outcome delete(String... ids) {
    return jobs().delete(List.of(ids).stream().map(id -> result(id).ordinal()).toList());
  }

  public Workspace workspace() {
    return workspace;
  }

  public Snapshot state() {
    return workspace.latest();
  }

  public List<ResultRow> results() {
    return state().scan(Table.RESULTS).toList(row -> !row.deleted());
  }

  public ResultRow result(String id) {
    return results().stream().filter(row -> row.id().equals(id)).findFirst().orElseThrow();
  }

  public List<EdgeRow> edges() {
    return state().scan(Table.EDGES).toList(row -> !row.deleted());
  }

  /** The last run's events at {@code near}, each as its name and its document's id. */
  public List<String> events() {
    int run = state().manifest().run();
    List<EventRow> rows =
        state().scan(Table.EVENTS).toList(row -> row.run() == run && row.level().equals("near"));
    return rows.stream().map(row -> row.event() + " " + row.id()).toList();
  }

  /** How many pipelines have been started. */
  public int pipelines() {
    return pipelines;
  }

  /** How many times the last pipeline grouped by key, a reshuffle included. */
  public int shuffles() {
    return shuffles;
  }

  /** The classes of the last pipeline's composite transforms, by their full names. */
  public Map<String, Class<?>> composites() {
    return composites;
  }

  @Override
  public boolean execute(Job job) {
    pipelines++;
    Pipeline pipeline = runner.uncheckedPipeline();
    job.build().accept(pipeline);
    shuffles = 0;
    composites.clear();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public void leaveCompositeTransform(TransformHierarchy.Node node) {
            if (!node.isRootNode()) {
              composites.put(node.getFullName(), node.getTransform().getClass());
            }
          }

          @Override
          public void visitPrimitiveTransform(TransformHierarchy.Node node) {
            shuffles += node.getTransform() instanceof GroupByKey<?, ?> ? 1 : 0;
          }
        });
    pipeline.run().waitUntilFinish();
    return true;
  }
}

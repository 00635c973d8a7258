package dev.nearkin.server.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.jobs.Job;
import dev.nearkin.pipelines.jobs.tables.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that outlasts its request. It wraps the engine, to record the progress of its jobs. */
final class Task implements Engine {
  private final String id = UUID.randomUUID().toString();
  private final String kind;
  private final JsonNode arguments;
  private final Engine engine;
  private final List<String> notes = new ArrayList<>();
  private volatile Supplier<Progress.Phase> phases = () -> new Progress.Phase("Starting", -1);
  private @Nullable Object result;
  private @Nullable String error;

  Task(String kind, JsonNode arguments, Engine engine) {
    this.arguments = arguments;
    this.kind = kind;
    this.engine = engine;
  }

  @Override
  public boolean execute(Job job) {
    phases = job.progress();
    return engine.execute(job);
  }

  @Override
  public synchronized void note(String message) {
    notes.add(message);
  }

  @Override
  public int parallelism() {
    return engine.parallelism();
  }

  String id() {
    return id;
  }

  synchronized boolean isRunning() {
    return result == null && error == null;
  }

  synchronized void succeed(Object outcome) {
    result = outcome;
  }

  synchronized void fail(RefusedRequest why) {
    error = why.getMessage();
  }

  synchronized Map<String, Object> toJson() {
    Progress.Phase phase = isRunning() ? phases.get() : null;
    String state = phase != null ? "running" : error != null ? "failed" : "done";
    Double progress = phase == null || phase.share() < 0 ? null : Double.valueOf(phase.share());
    return Json.object(
        "task",
        id,
        "kind",
        kind,
        "arguments",
        arguments,
        "state",
        state,
        "phase",
        phase == null ? null : phase.name(),
        "progress",
        progress,
        "notes",
        List.copyOf(notes),
        "result",
        result,
        "error",
        error);
  }
}

package dev.nearkin.server.api;

import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.server.access.Permission;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one change be made at a time. Of two concurrent writers the later to commit fails, so
 * without this a label could make a run of an hour fail.
 */
final class Changes {
  private static final int MOST_KEPT = 20;

  private final Engine engine;
  private final Faults faults;
  private final RecentByToken<Task> tasks = new RecentByToken<>(MOST_KEPT, task -> {});
  private final Object writing = new Object();
  private volatile @Nullable Task writer;
  private volatile @Nullable Task reader;

  Changes(Engine engine, Faults faults) {
    this.engine = engine;
    this.faults = faults;
  }

  List<Route> routes() {
    return List.of(
        Route.get("/tasks", Permission.MANAGE, this::list),
        Route.get("/tasks/{task}", Permission.MANAGE, call -> find(call).toJson()));
  }

  /** Makes a change that starts no pipeline. */
  <T> T make(Supplier<T> change) {
    synchronized (writing) {
      refuseWhileRunning(writer);
      return change.get();
    }
  }

  /** Starts a task that ends in a commit. */
  Object start(String kind, Call call, Function<Task, Object> work) {
    synchronized (writing) {
      Task task = launch(kind, call, work);
      writer = task;
      return task.toJson();
    }
  }

  /** Starts a task that changes nothing, and so holds up only other tasks. */
  Object startReading(String kind, Call call, Function<Task, Object> work) {
    synchronized (writing) {
      Task task = launch(kind, call, work);
      reader = task;
      return task.toJson();
    }
  }

  private Object list(Call call) {
    return Json.object("items", tasks.all(call.token()).stream().map(Task::toJson).toList());
  }

  private Task find(Call call) {
    return tasks
        .find(call.token(), call.text("task"))
        .orElseThrow(
            () -> new RefusedRequest(RefusedRequest.NOT_FOUND, "This token has no such task."));
  }

  private Task launch(String kind, Call call, Function<Task, Object> work) {
    refuseWhileRunning(writer);
    refuseWhileRunning(reader);
    Task task = new Task(kind, call.arguments(), engine);
    tasks.add(call.token(), task.id(), task);
    Runnable body =
        () -> {
          try {
            task.succeed(work.apply(task));
          } catch (RuntimeException | Error failure) {
            task.fail(faults.explain(failure, call.token().managesEveryDomain()));
          }
        };
    Thread thread = new Thread(body, "nearkin-" + kind);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  private static void refuseWhileRunning(@Nullable Task task) {
    if (task != null && task.isRunning()) {
      throw new RefusedRequest(
          RefusedRequest.CONFLICT,
          "The workspace is busy with a job. Try again when that has ended.");
    }
  }
}

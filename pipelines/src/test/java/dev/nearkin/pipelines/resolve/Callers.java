package dev.nearkin.pipelines.resolve;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Threads that ask one question over and over while a workspace changes. */
final class Callers {
  private Callers() {}

  /** Every answer that they got, and the one after each change. */
  static <T> Set<T> answersDuring(Supplier<T> question, List<Runnable> changes)
      throws ExecutionException, InterruptedException {
    AtomicBoolean done = new AtomicBoolean();
    Set<T> answers = ConcurrentHashMap.newKeySet();
    answers.add(question.get());
    ExecutorService threads = Executors.newFixedThreadPool(3);
    List<Future<?>> calls = new ArrayList<>();
    try {
      for (int i = 0; i < 3; i++) {
        calls.add(
            threads.submit(
                () -> {
                  while (!done.get()) {
                    answers.add(question.get());
                  }
                }));
      }
      for (Runnable change : changes) {
        change.run();
        answers.add(question.get());
      }
    } finally {
      done.set(true);
      threads.shutdown();
    }
    for (Future<?> call : calls) {
      call.get();
    }
    return answers;
  }
}

package dev.nearkin.cli.runner;

import dev.nearkin.pipelines.fault.UsageException;
import java.util.Locale;

/** The runners that {@code --runner} names. */
enum Runner {
  DIRECT,
  FLINK,
  DATAFLOW;

  /** Also takes Beam's own spelling, such as {@code FlinkRunner}. */
  static Runner named(String name) {
    String wanted = name.toUpperCase(Locale.ROOT).replaceFirst("RUNNER$", "");
    for (Runner runner : values()) {
      if (runner.name().equals(wanted)) {
        return runner;
      }
    }
    throw new UsageException("There is no runner \"" + name + "\". Use direct, flink or dataflow.");
  }
}

package dev.nearkin.cli.runner;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;

/**
 * At start-up Beam validates every interface of options on the class path, which takes a fifth of a
 * small run. Only parsing the user's own options needs that.
 */
final class OptionRegistry {
  private static final String REGISTRARS =
      "META-INF/services/" + PipelineOptionsRegistrar.class.getName();

  private static boolean started;
  private static boolean empty;

  private OptionRegistry() {}

  /** Starts Beam's registry without any interface in it, unless it has been started. */
  static synchronized void startEmpty() {
    if (started || Runners.inFlinkClient()) {
      return;
    }
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(
        new ClassLoader(usual) {
          @Override
          public Enumeration<URL> getResources(String name) throws IOException {
            boolean hidden = !started && name.equals(REGISTRARS);
            return hidden ? Collections.emptyEnumeration() : super.getResources(name);
          }
        });
    try {
      empty = PipelineOptionsFactory.getRegisteredOptions().size() <= 1;
    } finally {
      thread.setContextClassLoader(usual);
      started = true;
    }
  }

  /** Makes sure that every interface is in it. */
  static synchronized void fill() {
    if (empty) {
      PipelineOptionsFactory.resetCache();
    }
    started = true;
    empty = false;
  }
}

package dev.nearkin.cli.runner;

import java.util.logging.LogManager;

/** Keeps the runners' logs from the user, unless NEARKIN_DEBUG or JAVA_OPTS asks for them. */
final class Logs {
  private static final String LEVEL = "org.slf4j.simpleLogger.defaultLogLevel";

  private Logs() {}

  static void silence() {
    if (System.getenv("NEARKIN_DEBUG") == null && System.getProperty(LEVEL) == null) {
      System.setProperty(LEVEL, "off");
      LogManager.getLogManager().reset();
    }
  }
}

package dev.nearkin.cli.runner;

import java.util.logging.LogManager;

/** Keeps libraries' logs from the user, unless NEARKIN_DEBUG or JAVA_OPTS asks for them. */
public final class Logs {
  private static final String LEVEL = "org.slf4j.simpleLogger.defaultLogLevel";

  private Logs() {}

  /**
   * Switches the logs off before a library starts them, as Tika does when it reads a file and
   * Lucene on newer JDKs. Unlike {@link #silence}, this loads nothing, so every command can afford
   * it.
   */
  public static void disable() {
    if (isUnwanted()) {
      System.setProperty(LEVEL, "off");
      if (System.getProperty("java.util.logging.config.file") == null) {
        System.setProperty("java.util.logging.config.class", Object.class.getName());
      }
    }
  }

  static void silence() {
    if (isUnwanted()) {
      System.setProperty(LEVEL, "off");
      LogManager.getLogManager().reset();
    }
  }

  private static boolean isUnwanted() {
    return System.getenv("NEARKIN_DEBUG") == null && System.getProperty(LEVEL) == null;
  }
}

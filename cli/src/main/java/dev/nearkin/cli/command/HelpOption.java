package dev.nearkin.cli.command;

import picocli.CommandLine.Option;

/** What every command has, also one that only holds others. */
abstract class HelpOption {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;
}

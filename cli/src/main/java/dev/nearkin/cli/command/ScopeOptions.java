package dev.nearkin.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.ledger.Scope;
import dev.nearkin.pipelines.query.Scopes;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The ways to name the documents of a hold or a weight, beside their ids. */
final class ScopeOptions {
  static final String IDS = "An id, for all its versions, or ID@VERSION.";

  @Option(
      names = "--prefix",
      paramLabel = "START",
      description = "Every id that starts so, now or later. May be repeated.")
  List<String> prefixes = new ArrayList<>();

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "A text file with one id on each line.")
  @Nullable String file;

  @Option(names = "--domain", paramLabel = "DOMAIN", description = "The documents' domain.")
  @Nullable String domain;

  List<Scope> of(WorkspaceCommand command, Snapshot state, List<String> ids) {
    List<String> names = new ArrayList<>(ids);
    if (file != null) {
      names.addAll(lines(file));
    }
    if (names.isEmpty() && prefixes.isEmpty()) {
      throw new UsageException(
          file == null
              ? "Name the documents: by their ids, with --prefix START, or with --file FILE."
              : file + " has no ids. Put one on each line.");
    }
    Slice slice = Slice.of(state, domain);
    Consumer<String> warn = warning -> command.note("Warning: " + warning);
    List<Scope> scopes = new ArrayList<>(Scopes.ofNames(slice, names, warn));
    prefixes.forEach(prefix -> scopes.add(Scopes.ofPrefix(slice, prefix, warn)));
    return scopes;
  }

  /** As an editor or a spreadsheet saves them: in any encoding, and quoted or not. */
  private static List<String> lines(String path) {
    try {
      byte[] bytes = Files.readAllBytes(Path.of(path));
      return new String(Encodings.detect(bytes, null).toUtf8(bytes), UTF_8)
          .replace("\uFEFF", "")
          .lines()
          .map(String::strip)
          .filter(line -> !line.isEmpty())
          .map(ScopeOptions::unquoted)
          .toList();
    } catch (IOException | InvalidPathException e) {
      throw new UsageException(
          "Cannot read " + path + ". Name a text file with one id on each line.", e);
    }
  }

  private static String unquoted(String line) {
    return line.length() > 2 && line.startsWith("\"") && line.endsWith("\"")
        ? line.substring(1, line.length() - 1).replace("\"\"", "\"")
        : line;
  }
}

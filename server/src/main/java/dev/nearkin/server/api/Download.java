package dev.nearkin.server.api;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.report.CsvCell;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** An answer that is a file, alone in a temporary folder that is removed when it is closed. */
public record Download(Path file, Map<String, String> headers) implements AutoCloseable {

  static Download named(String name) {
    try {
      return new Download(Files.createTempDirectory("nearkin-download").resolve(name), Map.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A CSV file for a spreadsheet. {@code rows} passes it each row, the header first. */
  static Download csv(String name, Consumer<Consumer<List<?>>> rows) {
    Download download = named(name);
    try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(download.file))) {
      // Without this mark, spreadsheets do not read it as UTF-8.
      out.print('\uFEFF');
      rows.accept(
          row ->
              out.print(
                  row.stream()
                      .map(cell -> CsvCell.of(Objects.toString(cell, "")))
                      .collect(Collectors.joining(",", "", "\r\n"))));
      if (out.checkError()) {
        throw new IOException("Cannot write " + download.file);
      }
      return download;
    } catch (IOException e) {
      download.close();
      throw new UncheckedIOException(e);
    } catch (RuntimeException e) {
      download.close();
      throw e;
    }
  }

  @Override
  public void close() {
    try {
      Files.deleteIfExists(file);
      Files.deleteIfExists(requireNonNull(file.getParent()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.nearkin.pipelines.read.inputs;

import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.records.FormatDetection;
import dev.nearkin.pipelines.read.records.LinkedPaths;
import dev.nearkin.pipelines.read.records.RecordFile;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps the files that belong to a load file from being read a second time, as documents.
 *
 * <p>These are the files that its rows name, the TEXT and NATIVES folders that they point into,
 * IMAGES beside those, and {@code .opt} and {@code .lfp} files beside the load file.
 */
final class LinkedFileFilter {
  private static final Set<String> LINKED_FOLDERS =
      Set.of("text", "texts", "txt", "ocr", "fulltext", "native", "natives");
  private static final Set<String> IMAGE_FOLDERS = Set.of("image", "images");
  private static final Set<String> IMAGE_LOAD_FILES = Set.of("opt", "lfp");

  private final ReadSettings settings;

  /** Files and folders, in lower case. */
  private final Set<String> covered = new HashSet<>();

  private final Set<String> loadFiles = new HashSet<>();
  private final Set<String> loadFileFolders = new HashSet<>();

  private LinkedFileFilter(ReadSettings settings) {
    this.settings = settings;
  }

  static List<SourceFile> withoutLinkedFiles(List<SourceFile> files, ReadSettings settings) {
    if (files.stream().allMatch(SourceFile::named)) {
      return files;
    }
    LinkedFileFilter deliveries = new LinkedFileFilter(settings);
    // Upper folders first, so that a native that is itself a load file is known as a native.
    files.stream()
        .filter(file -> new FormatDetection(file, settings).mayReferToFiles())
        .sorted(Comparator.comparingLong(file -> file.path().chars().filter(c -> c == '/').count()))
        .forEachOrdered(deliveries::note);
    return deliveries.loadFiles.isEmpty()
        ? files
        : files.stream().filter(file -> !deliveries.covers(file)).toList();
  }

  private void note(SourceFile file) {
    RecordFile records =
        covers(file) ? null : RecordFile.tryOpenLoadFile(file, settings).orElse(null);
    if (records == null) {
      return;
    }
    loadFiles.add(file.path());
    loadFileFolders.add(LinkedPaths.parentOf(file.path()));
    LinkedPaths paths = new LinkedPaths(file, settings);
    String volume = LinkedPaths.fold(paths.volume());
    records.forEachLink(
        written ->
            paths.candidates(written).forEach(path -> cover(LinkedPaths.fold(path), volume)));
  }

  /**
   * Covers the TEXT or NATIVES folder that a file is in, with IMAGES beside it, or else the file.
   */
  private void cover(String path, String volume) {
    int start = volume.length();
    for (int end = path.indexOf('/', start + 1); end > 0; end = path.indexOf('/', end + 1)) {
      String above = path.substring(0, start + 1);
      if (LINKED_FOLDERS.contains(path.substring(start + 1, end))) {
        if (covered.add(path.substring(0, end))) {
          IMAGE_FOLDERS.forEach(images -> covered.add(above + images));
        }
        return;
      }
      start = end;
    }
    covered.add(path);
  }

  private boolean covers(SourceFile file) {
    if (loadFiles.contains(file.path())) {
      return false;
    } else if (IMAGE_LOAD_FILES.contains(Compression.extension(file.name()))
        && loadFileFolders.contains(LinkedPaths.parentOf(file.path()))) {
      return true;
    }
    String path = LinkedPaths.fold(file.path());
    while (!path.isEmpty() && !covered.contains(path)) {
      path = LinkedPaths.parentOf(path);
    }
    return !path.isEmpty() && !file.named();
  }
}

package dev.nearkin.pipelines.read.records;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that a load file's rows name. Whatever a path says, only files below the load
 * file's volume are found.
 *
 * <p>Of an absolute path, the end that exists below the volume is used. A row whose file is a link
 * to a place outside the volume is unreadable.
 */
public final class LinkedPaths {
  private static final Set<String> LOAD_FILE_FOLDERS =
      Set.of("data", "dat", "load", "loadfile", "loadfiles");
  private static final int MOST_FOLDERS_REMEMBERED = 64;

  private final String folder;
  private final String volume;
  private final String realVolume;
  private final Map<String, Map<String, String>> listings = new HashMap<>();

  /** Of a volume in an object store, by folded path, its files in ascending order. */
  private @Nullable Map<String, List<String>> remoteFiles;

  /** Lists a volume in an object store once, when the first path is looked for. */
  public LinkedPaths(SourceFile loadFile, ReadSettings settings) {
    this(loadFile, settings, null);
  }

  /**
   * @param listed an answer of {@link #listedFor}, which then stands for the listing
   */
  LinkedPaths(SourceFile loadFile, ReadSettings settings, @Nullable List<String> listed) {
    remoteFiles = listed == null ? null : byFoldedPath(listed.stream());
    folder = parentOf(loadFile.path());
    boolean beside = LOAD_FILE_FOLDERS.contains(fold(nameOf(folder)).replaceAll("[ _-]", ""));
    volume = settings.options().getOrDefault(ReadOption.VOLUME, beside ? parentOf(folder) : folder);
    realVolume = realPath(volume + "/").replaceFirst("/?$", "/");
  }

  /**
   * What some rows need of the listing of a volume in an object store, or nothing of a local one.
   */
  public List<String> listedFor(Stream<String> written) {
    return Storage.isRemote(volume)
        ? written.flatMap(path -> find(path).stream()).distinct().toList()
        : List.of();
  }

  /** The folder below which files are looked for. */
  public String volume() {
    return volume;
  }

  /** A name as file systems compare it that ignore letter case and the form of accents. */
  public static String fold(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  /** The paths below the volume that a written path may mean, the likeliest first. */
  public List<String> candidates(String written) {
    String path = written.strip().replace('\\', '/');
    List<String> steps =
        Arrays.stream(path.split("/", -1))
            .filter(step -> !step.isEmpty() && !step.equals("."))
            .toList();
    List<String> found = new ArrayList<>();
    if (path.startsWith(volume + "/")) {
      add(volume, List.of(path.substring(volume.length() + 1).split("/", -1)), found);
    } else if (path.matches("(?s)(/|[A-Za-z]:|@).*")) {
      // Written for another machine, where the volume lay somewhere else.
      for (int first = 0; first < Math.max(1, steps.size() - 1); first++) {
        add(volume, steps.subList(first, steps.size()), found);
      }
    } else {
      add(folder, steps, found);
      add(volume, steps, found);
      if (!steps.isEmpty() && fold(steps.get(0)).equals(fold(nameOf(volume)))) {
        add(volume, steps.subList(1, steps.size()), found);
      }
    }
    return found;
  }

  private void add(String base, List<String> steps, List<String> found) {
    String path = base;
    for (String step : steps) {
      path = step.equals("..") ? parentOf(path) : path + "/" + step;
    }
    if (path.startsWith(volume + "/") && path.indexOf(0) < 0 && !found.contains(path)) {
      found.add(path);
    }
  }

  /** The file that a written path means, in any letter case. */
  public Optional<String> find(String written) {
    return findThroughLinks(written).filter(this::isWithinVolume);
  }

  /** Whether {@link #find} finds nothing only because a link leads out of the volume. */
  boolean leadsOut(String written) {
    return findThroughLinks(written).filter(path -> !isWithinVolume(path)).isPresent();
  }

  private boolean isWithinVolume(String path) {
    return realPath(path).startsWith(realVolume);
  }

  private static String realPath(String path) {
    return Storage.of(path).realPath(path).replace(File.separatorChar, '/');
  }

  private Optional<String> findThroughLinks(String written) {
    if (Storage.isRemote(volume)) {
      return candidates(written).stream().flatMap(path -> findListed(path).stream()).findFirst();
    }
    Storage storage = Storage.of(volume);
    try {
      for (String path : candidates(written)) {
        if (storage.stat(path).isPresent()) {
          return Optional.of(path);
        }
        Optional<String> respelled = respell(path, storage);
        if (respelled.isPresent() && storage.stat(respelled.get()).isPresent()) {
          return respelled;
        }
      }
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
    return Optional.empty();
  }

  private Optional<String> findListed(String path) {
    if (remoteFiles == null) {
      remoteFiles = byFoldedPath(listVolume().stream().map(Storage.Entry::path));
    }
    List<String> alike = remoteFiles.getOrDefault(fold(path), List.of());
    return alike.contains(path) ? Optional.of(path) : alike.stream().findFirst();
  }

  private static Map<String, List<String>> byFoldedPath(Stream<String> paths) {
    return paths.sorted().collect(Collectors.groupingBy(LinkedPaths::fold));
  }

  /** One listing of an object store costs less than a request for each row. */
  List<Storage.Entry> listVolume() {
    try {
      return Storage.of(volume).list(volume);
    } catch (IOException e) {
      throw cannotList(e);
    }
  }

  NearkinException cannotList(IOException e) {
    return new NearkinException(
        "Could not list " + volume + " (" + e.getMessage() + "). Run the command again.", e);
  }

  private Optional<String> respell(String path, Storage storage) throws IOException {
    String found = volume;
    for (String step : path.substring(volume.length() + 1).split("/", -1)) {
      String name = listing(found, storage).get(fold(step));
      if (name == null) {
        return Optional.empty();
      }
      found = String.join("/", found, name);
    }
    return Optional.of(found);
  }

  private Map<String, String> listing(String path, Storage storage) throws IOException {
    Map<String, String> names = listings.get(path);
    if (names == null) {
      names = new HashMap<>();
      for (String name : storage.children(path).stream().sorted().toList()) {
        names.putIfAbsent(fold(name), name);
      }
      if (listings.size() == MOST_FOLDERS_REMEMBERED) {
        listings.keySet().removeIf(remembered -> !path.startsWith(remembered));
      }
      listings.put(path, names);
    }
    return names;
  }

  public static String parentOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  private static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}

package dev.nearkin.pipelines.read.decode;

import java.util.Locale;
import java.util.Set;

/** The files that systems and programs leave in a folder or an archive, and that are no one's. */
public final class Litter {
  private static final Set<String> FILES =
      Set.of(
          ".ds_store",
          ".localized",
          "thumbs.db",
          "ehthumbs.db",
          "desktop.ini",
          "_success",
          "_metadata",
          "_common_metadata",
          ".gitkeep",
          ".gitattributes");
  private static final Set<String> FOLDERS =
      Set.of(
          ".git",
          ".hg",
          ".svn",
          "_nearkin",
          "__macosx",
          ".trashes",
          ".spotlight-v100",
          ".fseventsd",
          "$recycle.bin",
          "system volume information",
          ".huggingface",
          "_temporary",
          "_delta_log",
          "_spark_metadata");

  private Litter() {}

  /** Whether the file at this path, taken from the input's folder, is litter. */
  public static boolean is(String relativePath) {
    String[] parts = relativePath.toLowerCase(Locale.ROOT).split("/", -1);
    for (int i = 0; i < parts.length - 1; i++) {
      // Hugging Face's client keeps notes on its downloads beside them.
      boolean downloadNotes =
          i > 0 && parts[i - 1].equals(".cache") && parts[i].equals("huggingface");
      if (FOLDERS.contains(parts[i]) || downloadNotes) {
        return true;
      }
    }
    String name = parts[parts.length - 1];
    return FILES.contains(name)
        || name.startsWith("~$")
        || name.startsWith(".~lock.")
        || name.startsWith("._")
        || name.startsWith("_started_")
        || name.startsWith("_committed_")
        || name.endsWith(".crc");
  }
}

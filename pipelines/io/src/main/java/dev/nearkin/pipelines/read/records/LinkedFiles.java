package dev.nearkin.pipelines.read.records;

import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.natives.NativeFormats;
import dev.nearkin.pipelines.read.natives.Part;
import dev.nearkin.pipelines.read.source.ReadSettings;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the text file and the native file of a load file's row. */
public final class LinkedFiles {
  private static final byte[] NO_TEXT = {};

  /**
   * What a row's document consists of.
   *
   * @param nativeFile null if the row names none, or it could not be opened
   * @param nativeFault why it could not be opened
   */
  record Body(
      byte[] text,
      @Nullable String unreadable,
      @Nullable Part nativeFile,
      @Nullable String nativeFault) {}

  /** A file that a row names, or else what keeps it from being opened. */
  private record Opened(@Nullable Part part, String fault, String remedy) {
    static final Opened NOTHING = new Opened(null, "", "");
    static final Opened MISSING =
        new Opened(null, "is missing", "; if it lies in another folder, name that with --volume");
    static final Opened OUTSIDE =
        new Opened(
            null,
            "leads out of the volume through a link",
            "; put the file itself in the link's place");
  }

  private final ReadSettings settings;
  private final LinkedPaths paths;

  /** Neighbouring rows often name one placeholder. */
  private String lastNativePath = "";

  private Opened lastNative = Opened.NOTHING;

  LinkedFiles(LinkedPaths paths, ReadSettings settings) {
    this.settings = settings;
    this.paths = paths;
  }

  /**
   * A row's text and native file. Paths are empty where the row has none.
   *
   * @param inline the text in the row, or null if the table has no column of texts or their paths
   */
  Body read(byte @Nullable [] inline, String textPath, String nativePath) {
    if (!nativePath.equals(lastNativePath)) {
      // A scan that comes with its text is not read again by OCR.
      ReadSettings with = inline == null ? settings : settings.withoutOcr();
      lastNative = nativePath.isEmpty() ? Opened.NOTHING : open(nativePath, false, with);
      lastNativePath = nativePath;
    }
    Opened original = lastNative;
    String nativeFault =
        original.fault.isEmpty()
            ? null
            : "the native file " + printable(nativePath) + " " + original.fault;
    boolean fromNative = inline == null || original.equals(Opened.OUTSIDE);
    String path = fromNative ? nativePath : textPath;
    if (path.isEmpty()) {
      return new Body(inline == null ? NO_TEXT : inline, null, original.part, nativeFault);
    }
    Opened source = fromNative ? original : open(textPath, true, settings);
    String what = "its " + (fromNative ? "native" : "text") + " file " + printable(path) + " ";
    Part part = source.part;
    if (part == null) {
      return new Body(NO_TEXT, what + source.fault + source.remedy, original.part, nativeFault);
    }
    String unreadable =
        part.unreadable() == null ? null : what + "cannot be read: " + part.unreadable();
    return new Body(part.text(), unreadable, original.part, nativeFault);
  }

  private Opened open(String written, boolean asText, ReadSettings with) {
    Optional<String> found = paths.find(written);
    if (found.isEmpty()) {
      return paths.leadsOut(written) ? Opened.OUTSIDE : Opened.MISSING;
    } else if (asText) {
      // A text file is text even if it holds what looks like an email or a web page.
      return extract("text.txt", () -> Content.ofFile(found.get()), with);
    }
    try (Content content = Content.ofFile(found.get())) {
      return extract(found.get(), () -> content, with);
    } catch (IOException e) {
      return new Opened(null, "cannot be read: " + Damage.reason(e), "");
    }
  }

  private static Opened extract(String name, Content.Source bytes, ReadSettings with) {
    return new Opened(
        NativeFormats.get().extractAlone(name, bytes, with.limits(), with.encoding()), "", "");
  }

  public static String printable(String path) {
    String end = path.length() > 200 ? "..." + path.substring(path.length() - 200) : path;
    return end.strip().replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}]", " ");
  }
}

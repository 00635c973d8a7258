package dev.nearkin.pipelines.extract;

import dev.nearkin.pipelines.extract.text.ParsedFile;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Utf8Bytes;
import dev.nearkin.pipelines.read.natives.Limits;
import dev.nearkin.pipelines.read.natives.Part;
import dev.nearkin.transforms.internal.mail.MailHeader;
import dev.nearkin.transforms.model.Kind;
import dev.nearkin.transforms.standin.ExtraKind;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the documents in one file: itself, then each attachment or member with those within it. */
public final class Extractor {
  /** Where a document lies. Whatever is below an email is an attachment of the nearest one. */
  private record Place(
      String id,
      Kind kind,
      @Nullable String parent,
      int depth,
      @Nullable Long modified,
      @Nullable String stem) {}

  private final Limits limits;
  private final @Nullable Charset encoding;
  private final Consumer<Part> parts;
  private final Consumer<String> warnings;
  private final Set<String> ids = new HashSet<>();
  private final Map<String, Integer> repeats = new HashMap<>();

  /**
   * An extractor for one file. What the consumers throw passes through.
   *
   * @param encoding that of text which is not Unicode, if the user gave one
   */
  public Extractor(
      Limits limits, @Nullable Charset encoding, Consumer<Part> parts, Consumer<String> warnings) {
    this.limits = limits;
    this.encoding = encoding;
    this.parts = parts;
    this.warnings = warnings;
  }

  /** Emits at least one part. */
  public void extract(String name, Content.Source bytes, @Nullable Long modified) {
    visit(
        new ParsedFile.Inner(name, bytes, null),
        new Place(name, Kind.DOCUMENT, null, 0, modified, null),
        null);
  }

  /** A file by itself. Its attachments are among its extras, and its members are not read. */
  public static Part first(
      Limits limits, @Nullable Charset encoding, String name, Content.Source bytes) {
    try (OpenedFile opened = new OpenedFile(limits, encoding, null)) {
      opened.read(new ParsedFile.Inner(name, bytes, null), 0);
      for (ParsedFile.Inner attachment : opened.parsed.attachments) {
        try (Content content = attachment.bytes().open()) {
          opened.parsed.extras.add(
              ExtraKind.OBJECT, attachment.name(), Arrays.toString(content.digest()));
          byte[] digest = content.digest();
          MailHeader.ATTACHMENT_DIGEST.addTo(
              opened.parsed.headers, digest == null ? null : HexFormat.of().formatHex(digest));
        } catch (IOException | RuntimeException unknown) {
          opened.parsed.extras.add(ExtraKind.BYTES, Arrays.toString(opened.digest));
          opened.parsed.addUnread(Arrays.toString(opened.digest));
        }
      }
      return new Part(
          name,
          Kind.DOCUMENT,
          null,
          opened.text,
          opened.digest,
          opened.unreadable,
          opened.signed,
          null,
          null,
          opened.parsed.extras.build(),
          opened.size,
          null,
          opened.parsed.mailHeaders());
    }
  }

  private void visit(ParsedFile.Inner inner, Place place, @Nullable UnpackLimit allowance) {
    OpenedFile opened = new OpenedFile(limits, encoding, allowance);
    try (opened) {
      opened.read(inner, place.depth());
      ParsedFile parsed = opened.parsed;
      Long modified = parsed.sent != null ? parsed.sent : place.modified();
      Kind kind = parsed.email && place.kind() != Kind.ATTACHMENT ? Kind.EMAIL : place.kind();
      String title =
          parsed.subject == null || parsed.subject.isBlank()
              ? null
              : Utf8Bytes.wellFormed(parsed.subject.strip());
      if (place.kind() == Kind.ATTACHMENT && opened.isReadableEmail()) {
        parsed.extras.add(ExtraKind.ATTACHED_EMAIL, opened.digestOfEmail(place.depth()));
      }
      boolean folder =
          opened.members != null && opened.members.isMailbox() && place.kind() != Kind.ATTACHMENT;
      Part part =
          new Part(
              place.id(),
              kind,
              place.parent(),
              opened.text,
              opened.digest,
              opened.unreadable,
              opened.signed,
              modified,
              title,
              parsed.extras.build(),
              opened.size,
              place.stem(),
              parsed.mailHeaders());
      if (!folder) {
        parts.accept(part);
      }
      boolean attached = parsed.email || place.kind() == Kind.ATTACHMENT;
      String parent = folder || (attached && !parsed.email) ? place.parent() : place.id();
      Place inside =
          new Place(
              place.id(),
              attached ? Kind.ATTACHMENT : Kind.DOCUMENT,
              parent,
              place.depth() + 1,
              modified,
              null);
      for (ParsedFile.Inner attachment : parsed.attachments) {
        String name =
            attachment
                .name()
                .substring(
                    Math.max(
                            attachment.name().lastIndexOf('/'), attachment.name().lastIndexOf('\\'))
                        + 1);
        visit(attachment, below(inside, name, false), opened.allowance());
      }
      if (opened.members != null
          && !visitAll(opened.members, inside, opened.allowance())
          && folder) {
        parts.accept(part);
      }
    }
    opened.warnings.forEach(warning -> warnings.accept(place.id() + ": " + warning));
  }

  /** Returns whether there was any. */
  private boolean visitAll(ContainerMembers members, Place inside, UnpackLimit allowance) {
    for (boolean any = false; ; any = true) {
      ContainerMembers.Member member;
      try {
        member = members.next();
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        Place rest = below(inside, Part.THE_REST, false);
        parts.accept(
            new Part(
                rest.id(),
                rest.kind(),
                rest.parent(),
                new byte[0],
                null,
                Damage.reason(e),
                false,
                rest.modified(),
                null,
                List.of(),
                0,
                rest.stem(),
                null));
        return true;
      }
      if (member == null) {
        return any;
      }
      visit(
          new ParsedFile.Inner(member.name(), member.bytes(), null),
          below(inside, member.name(), member.numbered()),
          allowance);
    }
  }

  /** The place of a file within another. A name that is taken gains a number. */
  private Place below(Place inside, String name, boolean numbered) {
    String path =
        Arrays.stream(Utf8Bytes.wellFormed(name).replaceAll("\\p{Cc}", "").strip().split("/", -1))
            .filter(step -> !step.isEmpty() && !step.equals(".") && !step.equals(".."))
            .collect(Collectors.joining("/"));
    String first = inside.id() + "/" + (path.isEmpty() ? "attachment" : path);
    String id = first;
    while (!ids.add(id)) {
      id = first + " (" + (repeats.merge(first, 1, Integer::sum) + 1) + ")";
    }
    String stem = numbered ? first.substring(0, first.lastIndexOf('/') + 1) : first;
    return new Place(id, inside.kind(), inside.parent(), inside.depth(), inside.modified(), stem);
  }
}
